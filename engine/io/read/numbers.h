#pragma once

#include "engine/core/source.h"
#include "engine/io/read/read_options.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// Integers if every word is one, in decimal or after "0x", and else reals. The words are views into `text`.
[[nodiscard]] Numbers parse_numbers(const Text& text, std::span<const std::string_view> words);

/// One function that takes these numbers as its values.
[[nodiscard]] SourcePointer vector_source(const Text& text, Numbers numbers, std::vector<std::string> notes = {});

/// The functions y0, y1, ..., where output j is bit j of the entries. Unless stated, there are as many as the largest
/// entry has bits.
[[nodiscard]] SourcePointer lookup_source(const Text& text, std::span<const std::uint64_t> entries,
                                          std::optional<int> output_bits, std::vector<std::string> notes = {});
[[nodiscard]] SourcePointer lookup_source(const Text& text, std::uint64_t count,
                                          const std::function<std::uint64_t(std::uint64_t)>& entry,
                                          std::optional<int> output_bits, std::vector<std::string> notes = {});

/// A lookup table if `as` says so, and else a vector.
[[nodiscard]] SourcePointer numbers_source(const Text& text, Numbers numbers, NumbersAs as,
                                           std::optional<int> output_bits, std::vector<std::string> notes = {});

/// A plain list such as "3, 1, 4, 1": a vector, unless the options ask for a table.
[[nodiscard]] SourcePointer read_values(const Text& text, const ReadOptions& options);

} // namespace dyadic
