#pragma once

// The second step in reading a table: telling its entries from its headings and indices.

#include "engine/io/read/read_options.h"
#include "engine/io/read/tables/cells.h"

namespace dyadic::table {

/// Throws an InputError that names both readings if two are sensible.
[[nodiscard]] Layout guess_layout(const Text& text, const Cells& cells);

/// For Layout::indexed: the entries in the order of their indices, without those. There may be a first row of
/// indices, a first column, or both; two rows or two columns may list their points in any order.
[[nodiscard]] std::vector<Cell> indexed_entries(const Text& text, const Cells& cells);

/// Rows of bits. For Layout::columns, `points` has each row's point, as its input columns give it.
struct BitColumns {
    std::size_t first_input = 0;
    std::size_t first_output = 0;
    std::vector<std::uint64_t> points;
    bool mirrored = false; ///< the last input column is bit 0
};

/// Nothing unless the first columns, perhaps after one that numbers the rows, list every point once.
[[nodiscard]] std::optional<BitColumns> input_columns(const Cells& cells);

} // namespace dyadic::table
