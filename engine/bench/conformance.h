#pragma once

#include "engine/compute/backend.h"

namespace dyadic {

struct ConformancePlan {
    /// Numbers of variables.
    std::vector<int> sizes;
    std::vector<Algorithm> algorithms{Algorithm::automatic};
    /// Up to this size, every variant of every primitive runs. Above it, one for each kernel does.
    int exhaustive_variables = 14;
};

struct ConformanceReport {
    std::uint64_t passed = 0;
    std::vector<std::string> failures;
};

/// Runs every primitive on `backend` and on `reference`, and compares all results bit for bit; reals are whole
/// numbers, so that their sums are exact too. Guard zones round each buffer catch stray writes, and every other case
/// uses views that are off alignment. Inputs are seeded, and include the functions that reach each type's bound.
[[nodiscard]] ConformanceReport check_conformance(Backend& backend, Backend& reference, const ConformancePlan& plan,
                                                  const JobContext& job);

} // namespace dyadic
