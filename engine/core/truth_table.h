#pragma once

#include "engine/core/bits.h"

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace dyadic {

/// A Boolean function as 2^n packed bits: f(x) is bit x mod 64 of word x / 64, and x0 is bit 0 of x.
/// So x0 AND (x1 OR NOT x2) is the word 0x8a. Bits past 2^n are 0.
/// Whatever passes over a large table, a copy included, has stop points.
class TruthTable {
public:
    /// The constant 0. Throws LimitError, before allocating, if the table is too large.
    explicit TruthTable(int variables = 0);
    /// A table in memory that never changes, such as a mapped file. Its copies share that, until one is written to.
    TruthTable(int variables, std::shared_ptr<const std::uint64_t> words)
        : variables_(variables), frozen_(std::move(words)) {}

    TruthTable(const TruthTable& other);
    TruthTable(TruthTable&&) noexcept = default;
    TruthTable& operator=(const TruthTable& other);
    TruthTable& operator=(TruthTable&&) noexcept = default;
    ~TruthTable() = default;

    /// Makes the table's own words memory that never changes.
    void freeze();
    bool is_frozen() const { return frozen_ != nullptr; }

    int variables() const { return variables_; }
    std::uint64_t size() const { return pow2(variables_); }

    bool operator[](std::uint64_t index) const { return bit_at(words().data(), index); }
    void set(std::uint64_t index, bool value);

    std::span<const std::uint64_t> words() const {
        return frozen_ ? std::span(frozen_.get(), table_words(variables_)) : words_;
    }
    /// A writer that may set bits past 2^n calls `trim` afterwards.
    std::span<std::uint64_t> words() {
        if (frozen_) {
            thaw();
        }
        return words_;
    }
    void trim() { words()[0] &= used_bits(variables_); }

    TruthTable& operator&=(const TruthTable& other);
    TruthTable& operator|=(const TruthTable& other);
    TruthTable& operator^=(const TruthTable& other);
    bool operator==(const TruthTable& other) const;

private:
    void thaw();

    int variables_;
    std::vector<std::uint64_t> words_; // empty while it is frozen
    std::shared_ptr<const std::uint64_t> frozen_;
};

[[nodiscard]] TruthTable operator~(TruthTable table);
[[nodiscard]] TruthTable operator&(TruthTable left, const TruthTable& right);

/// The number of points with value 1.
[[nodiscard]] std::uint64_t weight(const TruthTable& table);

[[nodiscard]] bool depends_on(const TruthTable& table, int variable);

/// x -> f(x xor offset)
[[nodiscard]] TruthTable translated(const TruthTable& table, std::uint64_t offset);

/// The table whose variable i is variable `kept[i]` of `table`. Variables that are not listed are fixed to 0.
[[nodiscard]] TruthTable rearranged(const TruthTable& table, std::span<const int> kept);

/// The same values, over further variables on top that do not matter.
[[nodiscard]] TruthTable widened(const TruthTable& table, int variables);

/// Turns a table into its ANF coefficients, and back. Readers and writers use it; analyses use a backend.
[[nodiscard]] TruthTable moebius(TruthTable table);

/// The integer whose bit i is f(i), in hex.
[[nodiscard]] std::string hex_text(const TruthTable& table);

/// The same bits on every platform for one seed: the words are the output of std::mt19937_64.
[[nodiscard]] TruthTable random_table(int variables, std::uint64_t seed);

} // namespace dyadic
