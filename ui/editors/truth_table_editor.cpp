#include "ui/editors/truth_table_editor.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QRegularExpressionValidator>
#include <QToolButton>

namespace dyadic::ui {

TruthTableEditor::TruthTableEditor(Session& session)
    : model_(new TruthTableModel(session, this)),
      table_(new PointTable("truthTable", *model_, true)),
      pager_(new QWidget),
      point_(new QLineEdit),
      previous_(new QToolButton),
      next_(new QToolButton) {
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setAlternatingRowColors(true);
    table_->setShowGrid(false);
    table_->setTextElideMode(Qt::ElideLeft);
    table_->verticalHeader()->hide();
    table_->horizontalHeader()->setStretchLastSection(true);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    table_->horizontalHeader()->setResizeContentsPrecision(64);
    setFocusProxy(table_);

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
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(table_);
    layout->addWidget(pager_);

    connect(point_, &QLineEdit::returnPressed, this, [this] {
        table_->goTo(point_->text().toULongLong());
        table_->setFocus();
        point_->clear();
    });
    connect(previous_, &QToolButton::clicked, this, [this] { table_->goTo(model_->firstPoint() - 1); });
    connect(next_, &QToolButton::clicked, this,
            [this] { table_->goTo(model_->firstPoint() + TruthTableModel::pageRows); });
    connect(model_, &TruthTableModel::modelReset, this, &TruthTableEditor::refresh);
    refresh();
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
