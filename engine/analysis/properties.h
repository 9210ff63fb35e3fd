#pragma once

#include "engine/compute/backend.h"
#include "engine/compute/workload.h"

#include <optional>

namespace dyadic {

enum class Property { weight, degree, nonlinearity, first_order_walsh };

template <>
struct Names<Property> {
    static constexpr std::string_view what = "field";
    static constexpr std::array<std::string_view, 4> list{"weight", "degree", "nonlinearity", "first_order_walsh"};
};

[[nodiscard]] std::vector<Property> all_properties();

/// A property's name for people, and what it means.
[[nodiscard]] std::string_view label_of(Property property);
[[nodiscard]] std::string_view explanation_of(Property property);

using PropertyValue = std::variant<std::int64_t, IntegerVector>;

struct Figure {
    Property property;
    PropertyValue value;
};

/// The wanted figures, in that order. It computes only what they need, and each spectrum once.
[[nodiscard]] std::vector<Figure> compute_properties(Backend& backend, const TruthTable& table,
                                                     std::span<const Property> wanted, Algorithm algorithm,
                                                     const JobContext& job);

[[nodiscard]] Workload properties_workload(std::span<const Property> wanted, int variables);

/// "5", or "2 -2 6".
[[nodiscard]] std::string format_value(const PropertyValue& value);

} // namespace dyadic
