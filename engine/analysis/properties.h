#pragma once

// The figures of one Boolean function, by name.

#include "engine/analysis/figure.h"
#include "engine/compute/backend.h"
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
    /// The Walsh spectrum in the +-1 encoding, if the backend holds it already.
    BufferView walsh;
};

/// It computes only what the figures need, and each spectrum once. One that does not fit is refused alone, but
/// without room for the Walsh spectrum, or for the only figure, it throws LimitError.
[[nodiscard]] std::vector<Figure> compute_properties(Backend& backend, const Function& function,
                                                     const PropertyRequest& request, const JobContext& job);

/// The least that a device must hold for them.
[[nodiscard]] Workload properties_workload(const PropertyRequest& request, int variables);

} // namespace dyadic
