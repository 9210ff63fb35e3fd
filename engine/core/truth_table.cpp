#include "engine/core/truth_table.h"

#include "engine/core/limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <numeric>
#include <random>
#include <utility>

namespace dyadic {
namespace {

std::uint64_t checked_words(int variables) {
    require_variables(variables);
    const std::uint64_t words = table_words(variables);
    if (words * 8 >= negligible_bytes) {
        require_host_memory(words * 8, fmt::format("a truth table of {} variables", variables));
    }
    return words;
}

/// Exchanges the variables low < high: the points with (low, high) = (1, 0) trade places with those with (0, 1).
void swap_variables(std::span<std::uint64_t> words, int low, int high) {
    if (high < word_variables) {
        const std::uint64_t moved = variable_masks[low] & ~variable_masks[high];
        const int distance = (1 << high) - (1 << low);
        for (std::uint64_t& word : words) {
            const std::uint64_t change = (word ^ (word >> distance)) & moved;
            word ^= change | (change << distance);
        }
        return;
    }
    const std::uint64_t high_step = pow2(high - word_variables);
    for (std::uint64_t i = 0; i < words.size(); ++i) {
        if ((i & high_step) != 0) {
            continue;
        }
        if (low < word_variables) {
            const std::uint64_t change = (words[i] ^ (words[i + high_step] << (1 << low))) & variable_masks[low];
            words[i] ^= change;
            words[i + high_step] ^= change >> (1 << low);
        } else if (const std::uint64_t low_step = pow2(low - word_variables); (i & low_step) != 0) {
            std::swap(words[i], words[i - low_step + high_step]);
        }
    }
}

} // namespace

TruthTable::TruthTable(int variables) : variables_(variables), words_(checked_words(variables)) {}

void TruthTable::freeze() {
    if (!frozen_) {
        const auto owner = std::make_shared<const std::vector<std::uint64_t>>(std::exchange(words_, {}));
        frozen_ = {owner, owner->data()};
    }
}

void TruthTable::thaw() {
    words_.assign(frozen_.get(), frozen_.get() + checked_words(variables_));
    frozen_.reset();
}

bool TruthTable::operator==(const TruthTable& other) const {
    return variables_ == other.variables_ && std::ranges::equal(words(), other.words());
}

void TruthTable::set(std::uint64_t index, bool value) {
    assert(index < size());
    const std::uint64_t mask = std::uint64_t{1} << (index % 64);
    std::uint64_t& word = words()[index / 64];
    word = value ? word | mask : word & ~mask;
}

TruthTable& TruthTable::operator&=(const TruthTable& other) {
    assert(variables_ == other.variables_);
    std::ranges::transform(words(), other.words(), words().begin(), std::bit_and());
    return *this;
}

TruthTable& TruthTable::operator|=(const TruthTable& other) {
    assert(variables_ == other.variables_);
    std::ranges::transform(words(), other.words(), words().begin(), std::bit_or());
    return *this;
}

TruthTable operator~(TruthTable table) {
    std::ranges::transform(table.words(), table.words().begin(), std::bit_not());
    table.trim();
    return table;
}

TruthTable operator&(TruthTable left, const TruthTable& right) {
    left &= right;
    return left;
}

std::uint64_t weight(const TruthTable& table) {
    std::uint64_t ones = 0;
    for (const std::uint64_t word : table.words()) {
        ones += std::popcount(word);
    }
    return ones;
}

bool depends_on(const TruthTable& table, int variable) {
    const auto words = table.words();
    if (variable < word_variables) {
        return std::ranges::any_of(words, [&](std::uint64_t word) {
            return ((word ^ (word << (1 << variable))) & variable_masks[variable]) != 0;
        });
    }
    const std::uint64_t step = pow2(variable - word_variables);
    for (std::uint64_t i = 0; i < words.size(); i += 2 * step) {
        if (!std::ranges::equal(words.subspan(i, step), words.subspan(i + step, step))) {
            return true;
        }
    }
    return false;
}

TruthTable translated(const TruthTable& table, std::uint64_t offset) {
    assert(offset < table.size());
    TruthTable result(table.variables());
    for (std::uint64_t i = 0; i < result.words().size(); ++i) {
        std::uint64_t word = table.words()[i ^ (offset / 64)];
        for (int v = 0; v < word_variables; ++v) {
            if ((offset & pow2(v)) != 0) {
                word = ((word & variable_masks[v]) >> (1 << v)) | ((word & ~variable_masks[v]) << (1 << v));
            }
        }
        result.words()[i] = word;
    }
    return result;
}

TruthTable rearranged(const TruthTable& table, std::span<const int> kept) {
    if (std::ssize(kept) == table.variables() && std::ranges::is_sorted(kept)) {
        require_host_memory(table.is_frozen() ? 0 : table.words().size_bytes(), "a copy of the truth table");
        return table;
    }
    TruthTable moved(table.variables());
    moved |= table;
    std::vector<int> at(table.variables());
    std::iota(at.begin(), at.end(), 0);
    const auto count = static_cast<int>(kept.size());
    for (int i = 0; i < count; ++i) {
        if (const auto from = static_cast<int>(std::ranges::find(at, kept[i]) - at.begin()); from != i) {
            swap_variables(moved.words(), i, from);
            std::swap(at[i], at[from]);
        }
    }
    if (count == table.variables()) {
        return moved;
    }
    TruthTable result(count);
    std::ranges::copy(moved.words().first(result.words().size()), result.words().begin());
    result.trim();
    return result;
}

TruthTable moebius(TruthTable table) {
    const auto words = table.words();
    for (std::uint64_t i = 0; i < words.size(); ++i) {
        words[i] = reed_muller_word(words[i], table.variables());
        // Word i completes one block for each of its trailing ones; join that block's halves while they are cached.
        for (std::uint64_t half = 1; (i & half) != 0; half *= 2) {
            for (std::uint64_t j = i + 1 - half; j <= i; ++j) {
                words[j] ^= words[j - half];
            }
        }
    }
    return table;
}

std::string hex_text(const TruthTable& table) {
    std::string digits(divide_up(table.size(), 4), '0');
    for (std::uint64_t i = 0; i < digits.size(); ++i) {
        digits[digits.size() - 1 - i] = "0123456789abcdef"[(table.words()[i / 16] >> (4 * (i % 16))) & 15];
    }
    return digits;
}

TruthTable random_table(int variables, std::uint64_t seed) {
    TruthTable table(variables);
    std::mt19937_64 generator(seed);
    std::ranges::generate(table.words(), std::ref(generator));
    table.trim();
    return table;
}

} // namespace dyadic
