#pragma once

#include "engine/compute/transform.h"

namespace dyadic {

/// What devices are timed and chosen for. The first four are those of `Transform`; `copy` moves an int32 spectrum
/// within the device, which is the floor for a pass over it.
enum class Operation { walsh, reed_muller, arithmetic, haar, autocorrelation, nonlinearity, copy };

template <>
struct Names<Operation> {
    static constexpr std::string_view what = "operation";
    static constexpr std::array<std::string_view, 7> list{"walsh",           "reed-muller",  "arithmetic", "haar",
                                                          "autocorrelation", "nonlinearity", "copy"};
};

/// A job, as far as the choice of a device depends on it.
struct Workload {
    Operation operation = Operation::walsh;
    Shape shape;
    std::uint64_t memory_bytes = 0;   ///< the least that it needs on the device
    std::uint64_t transfer_bytes = 0; ///< up and down
};

} // namespace dyadic
