#pragma once

// The figures of one Boolean function, by name.

#include "engine/analysis/figure.h"
#include "engine/analysis/function_analysis.h"
#include "engine/compute/workload.h"

namespace dyadic {

[[nodiscard]] std::vector<std::string_view> property_names();
/// Throws InputError for an unknown name.
[[nodiscard]] const FigureInfo& property_info(std::string_view name);

/// The figures that cost little enough at this size to follow every edit.
[[nodiscard]] std::vector<std::string> quick_properties(int variables);

struct PropertyRequest {
    /// If empty, all figures; those that are costly at this size are then null.
    std::vector<std::string> names;
    std::uint64_t approximations = 5;
    Algorithm algorithm = Algorithm::automatic;
};

/// It computes only what the figures need, and each spectrum once. One that passes a limit is refused alone, but for
/// the Walsh spectrum, or for the only figure, it throws LimitError. A rank that only shares the slices gets none.
[[nodiscard]] std::vector<Figure> compute_properties(const Team& team, const Function& function,
                                                     const PropertyRequest& request, const JobContext& job);
/// The same from an analysis that may know some of it already.
[[nodiscard]] std::vector<Figure> compute_properties(FunctionAnalysis& analysis,
                                                     const std::vector<std::string>& variables,
                                                     const PropertyRequest& request);

/// Throws LimitError if every figure that is asked for is past its limit. It needs no table, so call it first.
void require_computable(const PropertyRequest& request, int variables);

/// The least that a device must hold for them.
[[nodiscard]] Workload properties_workload(const PropertyRequest& request, int variables);

} // namespace dyadic
