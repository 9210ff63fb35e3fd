#pragma once

// The figures of one Boolean function, by name.

#include "engine/analysis/figure.h"
#include "engine/compute/backend.h"
#include "engine/compute/workload.h"

namespace dyadic {

struct PropertyInfo {
    std::string_view name;
    std::string_view label;
    std::string_view explanation;
};

[[nodiscard]] std::vector<std::string_view> property_names();
/// Throws InputError for an unknown name.
[[nodiscard]] const PropertyInfo& property_info(std::string_view name);

struct PropertyRequest {
    /// If empty, all figures; those that are costly at this size are then null.
    std::vector<std::string> names;
    std::uint64_t approximations = 5;
    Algorithm algorithm = Algorithm::automatic;
};

/// It computes only what the figures need, and each spectrum once. One that does not fit is refused alone, but
/// without room for the Walsh spectrum, or for the only figure, it throws LimitError.
[[nodiscard]] std::vector<Figure> compute_properties(Backend& backend, const Function& function,
                                                     const PropertyRequest& request, const JobContext& job);

/// The least that a device must hold for them.
[[nodiscard]] Workload properties_workload(const PropertyRequest& request, int variables);

} // namespace dyadic
