#include "ui/editors/point_model.h"

#include "engine/io/write/text_forms.h"
#include "ui/qt_text.h"

namespace dyadic::ui {
namespace {

std::uint64_t gray(int place) {
    return place ^ (place >> 1);
}

int placeOfGray(std::uint64_t code) {
    return static_cast<int>(code ^ (code >> 1) ^ (code >> 2)); // for three bits
}

QString binary(std::uint64_t value, int width) {
    return QString::number(value, 2).rightJustified(width, '0', true);
}

} // namespace

PointModel::PointModel(Session& session, QObject* parent)
    : QAbstractTableModel(parent), session_(session), function_(session.function()) {
    connect(&session, &Session::changed, this, &PointModel::refresh);
}

void PointModel::refresh() {
    const FunctionPointer& next = session_.function();
    if (!function_ || !next || function_->variables != next->variables) {
        beginResetModel();
        function_ = next;
        endResetModel();
        return;
    }
    function_ = next; // the selection and the scroll position stay
    if (rowCount() > 0) {
        Q_EMIT dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

QString PointModel::names(int first, int count) const {
    const auto begin = function_->variables.rend() - first - count;
    const std::vector<std::string> shown(begin, begin + count);
    return toQt(count <= 4 ? joined(shown, " ") : shown.front() + " … " + shown.back());
}

QVariant PointModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>(Qt::AlignCenter);
    }
    const bool isText = role == Qt::DisplayRole || role == Qt::EditRole;
    return index.isValid() && isText ? toQt(value_text(*function_, pointAt(index))) : QVariant();
}

Qt::ItemFlags PointModel::flags(const QModelIndex& index) const {
    const bool editable = index.isValid() && holdsValue(index) && function_->is_boolean();
    return QAbstractTableModel::flags(index) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool PointModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    const auto& symbols = Names<TruthValue>::list;
    const auto symbol = std::ranges::find(symbols, value.toString().toStdString()) - symbols.begin();
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) || symbol == std::ssize(symbols)) {
        return false;
    }
    session_.current().setValue(pointAt(index), static_cast<TruthValue>(symbol));
    return true;
}

QModelIndex TruthTableModel::reveal(std::uint64_t point) {
    if (point / pageRows * pageRows != firstPoint()) {
        beginResetModel();
        first_ = point / pageRows * pageRows;
        endResetModel();
    }
    return index(static_cast<int>(point - firstPoint()), valueColumn);
}

QVariant TruthTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || holdsValue(index)) {
        return PointModel::data(index, role);
    }
    const bool isPoint = index.column() == pointColumn;
    if (role == Qt::TextAlignmentRole) {
        return static_cast<int>((isPoint ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
    if (role != Qt::DisplayRole) {
        return {};
    }
    return isPoint ? QString::number(pointAt(index)) : binary(pointAt(index), function()->variable_count());
}

QVariant TruthTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole || !function()) {
        return {};
    }
    if (section == inputColumn) {
        return names(0, function()->variable_count());
    }
    return section == pointColumn ? tr("Point") : tr("Value");
}

QSize KarnaughModel::extent() const {
    const bool fits = function() && function()->variable_count() <= mostVariables;
    return fits ? QSize(1 << columnBits(), 1 << rowBits()) : QSize(0, 0);
}

QString KarnaughModel::caption() const {
    return rowCount() == 0 ? QString()
                           : tr("Rows: %1. Columns: %2.").arg(names(columnBits(), rowBits()), names(0, columnBits()));
}

std::uint64_t KarnaughModel::pointAt(const QModelIndex& cell) const {
    return gray(cell.row()) << columnBits() | gray(cell.column());
}

QModelIndex KarnaughModel::reveal(std::uint64_t point) {
    return index(placeOfGray(point >> columnBits()), placeOfGray(point % pow2(columnBits())));
}

QVariant KarnaughModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::BackgroundRole && PointModel::data(index) == "1") {
        return QColor(0x56, 0xb4, 0xe9, 120);
    }
    return PointModel::data(index, role);
}

QVariant KarnaughModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (role != Qt::DisplayRole || rowCount() == 0) {
        return {};
    }
    return binary(gray(section), orientation == Qt::Horizontal ? columnBits() : rowBits());
}

} // namespace dyadic::ui
