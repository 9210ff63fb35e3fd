#pragma once

#include "ui/editors/truth_table_model.h"

#include <QWidget>

class QLineEdit;
class QTableView;
class QToolButton;

namespace dyadic::ui {

/// The truth table, a page at a time. A click or the space bar flips a value; 0, 1 and - set it and move on.
class TruthTableEditor : public QWidget {
    Q_OBJECT

public:
    explicit TruthTableEditor(Document& document, QWidget* parent = nullptr);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void flip(const QModelIndex& cell);
    void goTo(std::uint64_t point);
    void refresh();

    TruthTableModel* model_;
    QTableView* table_;
    QWidget* pager_;
    QLineEdit* point_;
    QToolButton* previous_;
    QToolButton* next_;
};

} // namespace dyadic::ui
