#pragma once

// Figures in the three forms of a report.

#include "app/cli/result_options.h"
#include "engine/analysis/figure.h"

namespace dyadic::cli {

/// Adds a field for each figure, and their `witnesses`.
void add_figures(Json& object, std::span<const Figure> figures);

/// One row for each figure that has a value or a refusal, with its witness.
void add_figures(Rows& rows, std::span<const Figure> figures);

/// A number or a flag as it is, and anything else as JSON.
[[nodiscard]] std::string csv_value(const Json& value);

/// Tells the user about each refused figure, and adds it to the list.
void collect_refusals(std::span<const Figure> figures, const std::string& prefix, std::vector<std::string>& refusals);

} // namespace dyadic::cli
