#pragma once

// Named results that a report lists. They are JSON values, because they range from a flag to a table.

#include "engine/core/error.h"
#include "engine/core/function.h"

#include <nlohmann/json.hpp>

#include <string>
#include <vector>

namespace dyadic {

using Json = nlohmann::ordered_json;

struct FigureInfo {
    std::string_view name;
    std::string_view label;
    std::string_view explanation;
};

struct Figure {
    std::string name;
    std::string label;
    /// Null if the figure does not apply, or was refused.
    Json value;
    /// What shows that the value is right; null if there is nothing to show.
    Json witness;
    std::string refusal;
};

/// Fills in a figure's value, or the reason for which it alone is refused.
template <class Compute>
void compute_or_refuse(Figure& figure, const Compute& compute) {
    try {
        figure.value = compute();
    } catch (const LimitError& error) {
        figure.refusal = error.what();
    }
}

/// The line of a report that says what its don't-cares count as; its value is null if there are none.
[[nodiscard]] Figure completion_figure(const Completion& completion);

/// For people: "5", "yes", "2 -2 6", "mask 3, value -8". Lists end in "..." after `most_items`.
[[nodiscard]] std::string format_value(const Json& value, std::size_t most_items = 64);

/// At most a few lines of a value's text. JSON and CSV have the whole.
[[nodiscard]] std::string shortened(const std::string& text);

} // namespace dyadic
