#include "ui/editors/truth_table_model.h"

#include "engine/io/write/text_forms.h"
#include "ui/qt_text.h"

namespace dyadic::ui {

TruthTableModel::TruthTableModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent), document_(document), function_(document.function()) {
    connect(&document, &Document::changed, this, &TruthTableModel::refresh);
}

void TruthTableModel::refresh() {
    if (function_ && function_->variables == document_.function()->variables) {
        function_ = document_.function(); // the selection and the scroll position stay
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columns - 1));
        Q_EMIT headerDataChanged(Qt::Horizontal, 0, columns - 1);
        return;
    }
    beginResetModel();
    function_ = document_.function();
    first_ = 0;
    endResetModel();
}

QModelIndex TruthTableModel::reveal(std::uint64_t point) {
    if (point / pageRows * pageRows != first_) {
        beginResetModel();
        first_ = point / pageRows * pageRows;
        endResetModel();
    }
    return index(static_cast<int>(point - first_), valueColumn);
}

int TruthTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(std::min(pageRows, size()));
}

int TruthTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : columns;
}

QVariant TruthTableModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole && index.column() != inputColumn) {
        return static_cast<int>(index.column() == valueColumn ? Qt::AlignCenter : Qt::AlignRight | Qt::AlignVCenter);
    }
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::EditRole)) {
        return {};
    }
    const std::uint64_t point = first_ + index.row();
    if (index.column() == inputColumn) {
        const int width = function_->variable_count();
        return QString::number(point, 2).rightJustified(width, '0', true);
    }
    return index.column() == pointColumn ? QString::number(point) : toQt(value_text(*function_, point));
}

QVariant TruthTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !function_) {
        return {};
    }
    if (section != inputColumn) {
        return section == pointColumn ? tr("Point") : tr("Value");
    }
    // As the bits are written: the highest first.
    const std::vector<std::string> names(function_->variables.rbegin(), function_->variables.rend());
    return toQt(names.size() <= 4 ? joined(names, " ") : names.front() + " … " + names.back());
}

Qt::ItemFlags TruthTableModel::flags(const QModelIndex& index) const {
    const bool editable = index.isValid() && index.column() == valueColumn && function_->is_boolean();
    return QAbstractTableModel::flags(index) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool TruthTableModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const auto& symbols = Names<TruthValue>::list;
    const auto symbol = std::ranges::find(symbols, value.toString().toStdString()) - symbols.begin();
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) || symbol == std::ssize(symbols)) {
        return false;
    }
    document_.setValue(first_ + index.row(), static_cast<TruthValue>(symbol));
    return true;
}

} // namespace dyadic::ui
