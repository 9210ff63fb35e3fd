#pragma once

#include "ui/editors/point_model.h"

#include <QTableView>

namespace dyadic::ui {

/// A table whose current cell is the document's marked point.
class PointTable : public QTableView {
public:
    /// With `flips`, a click or the space bar flips a value, and 0, 1 and - set it and move on.
    PointTable(const QString& name, PointModel& model, bool flips);

    void goTo(std::uint64_t point);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void showEvent(QShowEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void showMark();

    PointModel& model_;
    bool flips_;
};

} // namespace dyadic::ui
