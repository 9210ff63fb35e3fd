#include "ui/editors/truth_table_editor.h"

#include <QBoxLayout>
#include <QFontDatabase>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <QTableView>
#include <QToolButton>

namespace dyadic::ui {

TruthTableEditor::TruthTableEditor(Document& document, QWidget* parent)
    : QWidget(parent),
      model_(new TruthTableModel(document, this)),
      table_(new QTableView),
      pager_(new QWidget),
      point_(new QLineEdit),
      previous_(new QToolButton),
      next_(new QToolButton) {
    table_->setObjectName("truthTable");
    table_->setModel(model_);
    table_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    table_->setToolTip(tr("Click a value to flip it, or type 0, 1, or - for a don't-care."));
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setAlternatingRowColors(true);
    table_->setShowGrid(false);
    table_->setTabKeyNavigation(false);
    table_->setTextElideMode(Qt::ElideLeft);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setMinimumSectionSize(1);
    table_->verticalHeader()->setDefaultSectionSize(table_->fontMetrics().height() + 4);
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setHighlightSections(false);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table_->horizontalHeader()->setResizeContentsPrecision(64);
    table_->installEventFilter(this);

    point_->setObjectName("goToPoint");
    point_->setValidator(new QRegularExpressionValidator(QRegularExpression("[0-9]{0,13}"), point_));
    previous_->setArrowType(Qt::UpArrow);
    previous_->setToolTip(tr("Previous page"));
    next_->setArrowType(Qt::DownArrow);
    next_->setToolTip(tr("Next page"));
    auto* pagerLayout = new QHBoxLayout(pager_);
    pagerLayout->setContentsMargins(0, 0, 0, 0);
    pagerLayout->addWidget(point_);
    pagerLayout->addWidget(previous_);
    pagerLayout->addWidget(next_);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(6, 0, 0, 0);
    layout->addWidget(table_);
    layout->addWidget(pager_);

    connect(table_, &QTableView::clicked, this, &TruthTableEditor::flip);
    connect(point_, &QLineEdit::returnPressed, this, [this] { goTo(point_->text().toULongLong()); });
    connect(previous_, &QToolButton::clicked, this, [this] { goTo(model_->firstPoint() - TruthTableModel::pageRows); });
    connect(next_, &QToolButton::clicked, this, [this] { goTo(model_->firstPoint() + TruthTableModel::pageRows); });
    connect(model_, &TruthTableModel::modelReset, this, &TruthTableEditor::refresh);
    refresh();
}

bool TruthTableEditor::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && table_->currentIndex().isValid()) {
        const QString key = static_cast<QKeyEvent*>(event)->text();
        const QModelIndex cell = table_->currentIndex().siblingAtColumn(TruthTableModel::valueColumn);
        if (key == " ") {
            flip(cell);
            return true;
        }
        if (model_->setData(cell, key)) {
            table_->setCurrentIndex(
                model_->reveal(std::min(model_->firstPoint() + cell.row() + 1, model_->size() - 1)));
            return true;
        }
    }
    return QWidget::eventFilter(watched, event);
}

void TruthTableEditor::flip(const QModelIndex& cell) {
    model_->setData(cell, cell.data().toString() == "1" ? "0" : "1");
}

void TruthTableEditor::goTo(std::uint64_t point) {
    const QModelIndex cell = model_->reveal(std::min(point, model_->size() - 1));
    table_->setCurrentIndex(cell);
    table_->scrollTo(cell, QAbstractItemView::PositionAtTop);
    table_->setFocus();
    point_->clear();
}

void TruthTableEditor::refresh() {
    const std::uint64_t size = model_->size();
    constexpr std::uint64_t easyToScroll = 256;
    pager_->setVisible(size > easyToScroll);
    point_->setPlaceholderText(tr("Go to a point up to %1").arg(size - 1));
    previous_->setEnabled(model_->firstPoint() != 0);
    next_->setEnabled(model_->firstPoint() + TruthTableModel::pageRows < size);
    const QString widest = QString::number(size).rightJustified(5) + "  ";
    table_->setColumnWidth(TruthTableModel::pointColumn, table_->fontMetrics().horizontalAdvance(widest));
    table_->resizeColumnToContents(TruthTableModel::valueColumn);
}

} // namespace dyadic::ui
