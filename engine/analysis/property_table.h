#pragma once

// How each named figure is computed.

#include "engine/analysis/function_analysis.h"
#include "engine/analysis/properties.h"

namespace dyadic {

/// What a figure is computed from, and where it leaves its witness.
struct PropertyContext {
    FunctionAnalysis& f;
    const std::vector<std::string>& variables;
    const PropertyRequest& request;
    Json& witness;
};

/// The costliest thing that a figure needs.
enum class Needs { table, linearity, walsh, autocorrelation };

struct Property {
    FigureInfo info;
    Needs needs;
    Json (*compute)(const PropertyContext&);
    /// Above this many variables, it is computed only when named.
    int usual_variables = 64;
    /// Throws LimitError for more variables than the figure can take, beside the limit of what it needs.
    void (*require_size)(int variables) = nullptr;
};

[[nodiscard]] std::span<const Property> property_table();

} // namespace dyadic
