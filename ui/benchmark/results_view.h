#pragma once

#include "engine/report/benchmark_charts.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTabWidget;
class QTreeWidget;

namespace dyadic::ui {

class ChartPlot;

/// The charts of one operation at a time, and the table of all results.
class ResultsView : public QWidget {
    Q_OBJECT

public:
    ResultsView();

    const std::vector<NamedRun>& runs() const { return runs_; }
    /// With `follows`, it turns to the operation that was measured last.
    void setRuns(std::vector<NamedRun> runs, bool follows);
    /// Null while the table shows, or a chart is empty.
    ChartPlot* plot() const;

Q_SIGNALS:
    void changed();

private:
    void refresh();
    void fillTable();

    std::vector<NamedRun> runs_;
    QComboBox* operation_;
    QTabWidget* tabs_;
    QTreeWidget* table_;
    QLabel* readout_;
    bool isChosenByUser_ = false;
};

} // namespace dyadic::ui
