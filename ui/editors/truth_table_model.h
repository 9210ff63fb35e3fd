#pragma once

#include "ui/document/document.h"

#include <QAbstractTableModel>

namespace dyadic::ui {

/// One page of the truth table: Qt's views count rows in int, and keep state for each of them.
class TruthTableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { pointColumn, valueColumn, inputColumn, columns };
    static constexpr std::uint64_t pageRows = 4096;

    explicit TruthTableModel(Document& document, QObject* parent = nullptr);

    std::uint64_t size() const { return function_ ? function_->size() : 0; }
    std::uint64_t firstPoint() const { return first_; }
    /// Turns to the page of a point, and returns its value's cell.
    QModelIndex reveal(std::uint64_t point);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role = Qt::DisplayRole) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    /// Takes "0", "1" or "-".
    bool setData(const QModelIndex& index, const QVariant& value, int role = Qt::EditRole) override;

private:
    void refresh();

    Document& document_;
    std::shared_ptr<const Function> function_;
    std::uint64_t first_ = 0;
};

} // namespace dyadic::ui
