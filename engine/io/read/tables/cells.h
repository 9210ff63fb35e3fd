#pragma once

// The first step in reading a table as people save it: finding its numbers.

#include "engine/io/read/text.h"

#include <span>

namespace dyadic::table {

using Cell = std::string_view;

/// Rows of numbers, without comments, a declaration, titles, rules and labels. Cells are views into the text.
struct Cells {
    std::vector<Cell> all;
    /// Row r is the cells from starts[r] up to starts[r + 1].
    std::vector<std::size_t> starts{0};
    /// For each row, the last word before its numbers, such as "S(x)"; empty if there is none.
    std::vector<std::string_view> labels;
    /// The words of the line above the first row.
    std::vector<std::string_view> heading;
    /// The size of a declared array, or 0.
    std::uint64_t declared = 0;
    /// The numbers stand in brackets, as in program text, where there are no headings.
    bool bracketed = false;
    /// Each row has brackets of its own.
    bool nested = false;

    std::size_t rows() const { return labels.size(); }
    std::span<const Cell> row(std::size_t r) const {
        return std::span(all).subspan(starts[r], starts[r + 1] - starts[r]);
    }
    /// The length that all rows from `first` on share, or 0.
    std::size_t width(std::size_t first = 0) const;
};

[[nodiscard]] Cells find_cells(const Text& text);

/// An integer in some radix, a real, a truth value or a '-'.
[[nodiscard]] bool is_number(std::string_view word);

/// The value of "12", "0xc" or "12.0".
[[nodiscard]] std::optional<std::uint64_t> whole_number(Cell cell, int radix);

/// 0 or 1 for "0", "1.0", "FALSE" and "TRUE"; 2 for the don't-care "-"; else -1.
[[nodiscard]] int bit_of(Cell cell);
inline constexpr int open_bit = 2;

/// A cell's digits, without a radix prefix or an integer suffix.
[[nodiscard]] std::string_view digits_of(Cell cell);

} // namespace dyadic::table
