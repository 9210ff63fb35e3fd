#include "engine/io/read/numbers.h"

#include "engine/io/read/digits.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

namespace dyadic {
namespace {

std::string_view without_sign(std::string_view word) {
    return word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0);
}

bool is_integer(std::string_view word) {
    word = without_sign(word);
    return has_hex_prefix(word) || (!word.empty() && std::ranges::all_of(word, is_digit));
}

InputError not_a_number(const Text& text, std::string_view word) {
    return text.error(word, in_quotes(word) + " is no number that fits 64 bits",
                      "Write integers such as -3 or 0x1f, or finite reals such as 2.5e-1");
}

std::int64_t parse_integer(const Text& text, std::string_view word) {
    const std::string_view digits = without_sign(word);
    const auto magnitude = has_hex_prefix(digits) ? parse_unsigned(digits.substr(2), 16) : parse_unsigned(digits);
    if (!magnitude || *magnitude > std::numeric_limits<std::int64_t>::max()) {
        throw not_a_number(text, word);
    }
    return static_cast<std::int64_t>(*magnitude) * (word.starts_with('-') ? -1 : 1);
}

double parse_real(const Text& text, std::string_view word) {
    if (has_hex_prefix(without_sign(word))) {
        return static_cast<double>(parse_integer(text, word));
    }
    double value = 0;
    const auto [end, failure] = std::from_chars(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), value);
    if (failure != std::errc() || end != word.end() || !std::isfinite(value)) {
        throw not_a_number(text, word);
    }
    return value;
}

} // namespace

Numbers parse_numbers(const Text& text, std::span<const std::string_view> words) {
    if (std::ranges::all_of(words, is_integer)) {
        IntegerVector values(words.size());
        std::ranges::transform(words, values.begin(), [&](auto word) { return parse_integer(text, word); });
        return values;
    }
    RealVector values(words.size());
    std::ranges::transform(words, values.begin(), [&](auto word) { return parse_real(text, word); });
    return values;
}

SourcePointer vector_source(const Text& text, Numbers numbers, std::vector<std::string> notes) {
    variables_for_count(text, std::visit([](const auto& values) { return values.size(); }, numbers), "values");
    return make_source(text.name, make_function(std::move(numbers)), std::move(notes));
}

SourcePointer lookup_source(const Text& text, std::span<const std::uint64_t> entries, std::optional<int> output_bits,
                            std::vector<std::string> notes) {
    const int variables = variables_for_count(text, entries.size(), "entries");
    const auto largest = std::ranges::max_element(entries);
    const int needed = std::max(1, static_cast<int>(std::bit_width(*largest)));
    if (output_bits.value_or(needed) < needed) {
        throw text.error(fmt::format("entry {} is {}, which has more than {} bits", largest - entries.begin(), *largest,
                                     output_bits.value_or(needed)),
                         fmt::format("State at least {} output bits, or leave their number out", needed));
    }
    std::vector<Function> outputs;
    for (int bit = 0; bit < output_bits.value_or(needed); ++bit) {
        TruthTable table(variables);
        for (std::uint64_t x = 0; x < entries.size(); ++x) {
            table.words()[x / 64] |= ((entries[x] >> bit) & 1) << (x % 64);
        }
        outputs.push_back(make_function(std::move(table)));
        outputs.back().name = fmt::format("y{}", bit);
    }
    return make_source(text.name, std::move(outputs), std::move(notes));
}

SourcePointer numbers_source(const Text& text, Numbers numbers, NumbersAs as, std::optional<int> output_bits,
                             std::vector<std::string> notes) {
    if (as == NumbersAs::vector) {
        return vector_source(text, std::move(numbers), std::move(notes));
    }
    const auto* integers = std::get_if<IntegerVector>(&numbers);
    if (integers == nullptr || std::ranges::any_of(*integers, [](std::int64_t value) { return value < 0; })) {
        throw text.error("a lookup table holds only integers from 0", "Read the numbers as a vector (--as vector)");
    }
    const std::span entries(reinterpret_cast<const std::uint64_t*>(integers->data()), integers->size());
    return lookup_source(text, entries, output_bits, std::move(notes));
}

SourcePointer read_values(const Text& text, const ReadOptions& options) {
    const NumbersAs as = options.numbers_as.value_or(options.output_bits ? NumbersAs::table : NumbersAs::vector);
    return numbers_source(text, parse_numbers(text, split_words(text.content, ",;[](){}")), as, options.output_bits);
}

} // namespace dyadic
