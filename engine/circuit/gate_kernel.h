#pragma once

#include <cstdint>
#include <span>

namespace dyadic {

/// One gate over blocks of a table. The operands and the target are numbers of slots, each a block long.
struct GateStep {
    std::uint32_t target;
    std::uint32_t left;
    std::uint32_t right;
    bool is_xor;
    bool complement_left;
    bool complement_right;
};

/// A slot is a multiple of this many words: two of the widest vectors.
inline constexpr std::uint64_t least_slot_words = 16;

void run_gates(std::span<const GateStep> steps, std::uint64_t* slots, std::uint64_t slot_words);

} // namespace dyadic
