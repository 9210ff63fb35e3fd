#pragma once

#include "engine/compute/transform.h"

namespace dyadic {

/// What devices are timed and chosen for. The first four are those of `Transform`.
enum class Operation {
    walsh,
    reed_muller,
    arithmetic,
    haar,
    autocorrelation,
    nonlinearity,
    copy,         ///< of an int32 spectrum within the device, which is the floor for a pass over it
    eval_table,   ///< a packed table at many points
    eval_fourier, ///< real coefficients at many points
    lat,          ///< the spectra of all components of an S-box
    walsh_int32,  ///< in place
    walsh_real,   ///< in place
};

template <>
struct Names<Operation> {
    static constexpr std::string_view what = "operation";
    static constexpr std::array<std::string_view, 12> list{
        "walsh", "reed-muller", "arithmetic",   "haar", "autocorrelation", "nonlinearity",
        "copy",  "eval-table",  "eval-fourier", "lat",  "walsh-int32",     "walsh-real"};
};

/// A job, as far as the choice of a device depends on it.
struct Workload {
    Operation operation = Operation::walsh;
    Shape shape;
    std::uint64_t memory_bytes = 0;   ///< the least that it needs on the device
    std::uint64_t transfer_bytes = 0; ///< up and down
};

} // namespace dyadic
