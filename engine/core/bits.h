#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

namespace dyadic {

/// One 64-bit word holds the table of this many variables.
inline constexpr int word_variables = 6;

/// The tables of x0 to x5 within a word.
inline constexpr std::array<std::uint64_t, word_variables> variable_masks{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                                                          0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                                                          0xffff0000ffff0000, 0xffffffff00000000};

constexpr std::uint64_t pow2(int exponent) {
    return std::uint64_t{1} << exponent;
}

constexpr std::uint64_t divide_up(std::uint64_t value, std::uint64_t divisor) {
    return (value + divisor - 1) / divisor;
}

/// A table of fewer than six variables takes a whole word.
constexpr std::uint64_t table_words(int variables) {
    return variables <= word_variables ? 1 : pow2(variables - word_variables);
}

/// The bits of a word that a table of this many variables uses.
constexpr std::uint64_t used_bits(int variables) {
    return variables >= word_variables ? ~std::uint64_t{0} : pow2(1 << variables) - 1;
}

/// Word `index` of the table of one variable.
constexpr std::uint64_t variable_word(int variable, std::uint64_t index) {
    return variable < word_variables ? variable_masks[variable] : 0 - ((index >> (variable - word_variables)) & 1);
}

constexpr bool bit_at(const std::uint64_t* words, std::uint64_t index) {
    return ((words[index / 64] >> (index % 64)) & 1) != 0;
}

/// The low `width` bits in reverse order: 110 becomes 011.
constexpr std::uint64_t reverse_bits(std::uint64_t value, int width) {
    for (int i = 0; i < word_variables; ++i) {
        value = ((value & variable_masks[i]) >> (1 << i)) | ((value & ~variable_masks[i]) << (1 << i));
    }
    return width == 0 ? 0 : value >> (64 - width);
}

/// The Reed-Muller stages of the variables that lie within a word.
constexpr std::uint64_t reed_muller_word(std::uint64_t word, int variables) {
    for (int i = 0; i < word_variables && i < variables; ++i) {
        word ^= (word << (1 << i)) & variable_masks[i];
    }
    return word;
}

/// A hash that tells inputs apart, and that is the same on every platform. It withstands no adversary.
constexpr std::uint64_t fingerprint(std::span<const std::uint64_t> words, std::uint64_t hash = 0) {
    for (const std::uint64_t word : words) {
        // Each bit must reach all others before the next word comes, or a change there could cancel one here.
        hash = (hash ^ word ^ ((hash ^ word) >> 32)) * 0x9e3779b97f4a7c15 + 1;
        hash = (hash ^ (hash >> 29)) * 0xbf58476d1ce4e5b9;
    }
    return hash;
}

constexpr std::uint64_t fingerprint(std::string_view bytes) {
    std::uint64_t hash = 0;
    for (const char byte : bytes) {
        hash = fingerprint(std::array<std::uint64_t, 1>{static_cast<unsigned char>(byte)}, hash);
    }
    return hash;
}

} // namespace dyadic
