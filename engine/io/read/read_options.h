#pragma once

#include "engine/core/names.h"

#include <optional>

namespace dyadic {

enum class Format { expression, anf, bits, hex, values, example, pla };

template <>
struct Names<Format> {
    static constexpr std::string_view what = "input format";
    static constexpr std::array<std::string_view, 7> list{"expr", "anf", "bits", "hex", "values", "example", "pla"};
};

/// The format's name for people.
constexpr std::string_view label_of(Format format) {
    constexpr std::array<std::string_view, Names<Format>::list.size()> labels{"Expression", "ANF",     "Bits", "Hex",
                                                                              "Values",     "Example", "PLA"};
    return labels.at(static_cast<std::size_t>(format));
}

/// What a list of numbers stands for.
enum class NumbersAs { table, vector };

template <>
struct Names<NumbersAs> {
    static constexpr std::string_view what = "way to read numbers";
    static constexpr std::array<std::string_view, 2> list{"table", "vector"};
};

/// Hex as one integer whose bit i is f(i), or as the bit string f(0), f(1), ... in groups of four.
enum class HexOrder { integer, string };

template <>
struct Names<HexOrder> {
    static constexpr std::string_view what = "hex order";
    static constexpr std::array<std::string_view, 2> list{"integer", "string"};
};

/// What the user states about an input. Whatever is left open is taken from the input itself.
struct ReadOptions {
    std::optional<Format> format;
    std::optional<int> variables;
    std::optional<int> output_bits;
    std::optional<NumbersAs> numbers_as;
    HexOrder hex_order = HexOrder::integer;

    bool operator==(const ReadOptions&) const = default;
};

} // namespace dyadic
