#include "ui/editors/point_table.h"

#include <QFontDatabase>
#include <QHeaderView>
#include <QKeyEvent>

namespace dyadic::ui {

PointTable::PointTable(const QString& name, PointModel& model, bool flips) : model_(model), flips_(flips) {
    setObjectName(name);
    QTableView::setModel(&model);
    setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    setSelectionMode(QAbstractItemView::SingleSelection);
    setTabKeyNavigation(false);
    setCornerButtonEnabled(false);
    for (QHeaderView* header : {horizontalHeader(), verticalHeader()}) {
        header->setMinimumSectionSize(1);
        header->setHighlightSections(false);
    }
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 4);
    if (flips) {
        setToolTip(tr("Click a value to flip it, or type 0, 1, or - for a don't-care."));
        setEditTriggers(QAbstractItemView::NoEditTriggers);
        const auto flip = [this](const QModelIndex& cell) {
            if (cell.flags().testFlag(Qt::ItemIsEditable)) {
                model_.session().current().flip(model_.pointAt(cell));
            }
        };
        connect(this, &QTableView::clicked, this, flip);
        connect(this, &QTableView::doubleClicked, this, flip); // which stands for the second click
    }
    connect(&model.session(), &Session::lateChanged, this, [this](bool isLate) {
        QPalette colours; // disabling the table would take its focus
        colours.setColor(QPalette::Text, palette().color(QPalette::Disabled, QPalette::Text));
        setPalette(isLate ? colours : QPalette());
    });
    connect(&model.session(), &Session::marked, this, &PointTable::showMark);
}

void PointTable::goTo(std::uint64_t point) {
    if (model_.rowCount() > 0) {
        setCurrentIndex(model_.reveal(std::min(point, model_.size() - 1)));
        scrollTo(currentIndex());
    }
}

void PointTable::showMark() {
    const std::optional<std::uint64_t> point = model_.session().current().marks().point;
    if (!point) {
        clearSelection();
    } else if (isVisible() && (!currentIndex().isValid() || model_.pointAt(currentIndex()) != *point)) {
        goTo(*point);
    }
}

void PointTable::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    showMark();
}

void PointTable::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    QTableView::currentChanged(current, previous);
    if (current.isValid()) {
        Marks marks = model_.session().current().marks();
        marks.point = model_.pointAt(current);
        model_.session().current().setMarks(marks);
    }
}

void PointTable::keyPressEvent(QKeyEvent* event) {
    if (!flips_ || !currentIndex().isValid()) {
        QTableView::keyPressEvent(event);
        return;
    }
    const std::uint64_t point = model_.pointAt(currentIndex());
    if (event->key() == Qt::Key_Space) {
        model_.session().current().flip(point);
    } else if (model_.setData(model_.reveal(point), event->text())) {
        goTo(point + 1);
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace dyadic::ui
