#pragma once

#include "ui/document/session.h"

#include <QAbstractTableModel>
#include <QSize>

namespace dyadic::ui {

/// A table whose cells stand for points of the current function.
class PointModel : public QAbstractTableModel {
    Q_OBJECT

public:
    PointModel(Session& session, QObject* parent);

    Session& session() const { return session_; }
    std::uint64_t size() const { return function_ ? function_->size() : 0; }
    virtual std::uint64_t pointAt(const QModelIndex& cell) const = 0;
    /// The cell that holds the point's value. The model may turn to another page for it.
    virtual QModelIndex reveal(std::uint64_t point) = 0;

    int rowCount(const QModelIndex& parent = {}) const final { return parent.isValid() ? 0 : extent().height(); }
    int columnCount(const QModelIndex& parent = {}) const final { return parent.isValid() ? 0 : extent().width(); }
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Takes "0", "1" or "-".
    bool setData(const QModelIndex& index, const QVariant& value, int role = Qt::EditRole) override;

protected:
    virtual QSize extent() const = 0;
    virtual bool holdsValue(const QModelIndex& /*cell*/) const { return true; }
    /// Null if nothing is open.
    const FunctionPointer& function() const { return function_; }
    /// The variables from `first` on, as their bits are written: the highest first.
    QString names(int first, int count) const;

private:
    void refresh();

    Session& session_;
    FunctionPointer function_;
};

/// One page of the truth table: Qt's views count rows in int, and keep state for each of them.
class TruthTableModel final : public PointModel {
public:
    enum Column { pointColumn, valueColumn, inputColumn, columns };
    static constexpr std::uint64_t pageRows = 4096;

    using PointModel::PointModel;

    std::uint64_t firstPoint() const { return first_ < size() ? first_ : 0; }
    std::uint64_t pointAt(const QModelIndex& cell) const override { return firstPoint() + cell.row(); }
    QModelIndex reveal(std::uint64_t point) override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

protected:
    QSize extent() const override { return {columns, static_cast<int>(std::min(pageRows, size()))}; }
    bool holdsValue(const QModelIndex& cell) const override { return cell.column() == valueColumn; }

private:
    std::uint64_t first_ = 0;
};

/// The low variables run across and the high ones down, both in Gray code, so neighbours differ in one variable.
class KarnaughModel final : public PointModel {
public:
    static constexpr int mostVariables = 6;

    using PointModel::PointModel;

    /// "Rows: d c. Columns: b a."
    QString caption() const;
    std::uint64_t pointAt(const QModelIndex& cell) const override;
    QModelIndex reveal(std::uint64_t point) override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

protected:
    QSize extent() const override;

private:
    int columnBits() const { return (function()->variable_count() + 1) / 2; }
    int rowBits() const { return function()->variable_count() / 2; }
};

} // namespace dyadic::ui
