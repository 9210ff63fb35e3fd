#pragma once

#include "engine/core/job.h"
#include "engine/core/truth_table.h"

#include <span>

namespace dyadic {

/// The points x with (x AND care) = value.
struct Cube {
    std::uint64_t care = 0;
    std::uint64_t value = 0;

    bool contains(std::uint64_t point) const { return (point & care) == value; }
};

enum class CubeSum { inclusive, exclusive };

/// The OR or the XOR of cubes. A cube costs as many steps as it touches words, so a list of minterms is cheap.
[[nodiscard]] TruthTable paint_cubes(std::span<const Cube> cubes, int variables, CubeSum sum, const JobContext& job);

} // namespace dyadic
