#include "app/cli/figures.h"

#include "app/cli/terminal.h"
#include "engine/io/write/json.h"
#include "engine/io/write/text_forms.h"

namespace dyadic::cli {

void add_figures(Json& object, std::span<const Figure> figures) {
    Json witnesses = Json::object();
    for (const Figure& figure : figures) {
        object[figure.name] = figure.value;
        if (!figure.witness.is_null()) {
            witnesses[figure.name] = figure.witness;
        }
    }
    object["witnesses"] = std::move(witnesses);
}

void add_figures(Rows& rows, std::span<const Figure> figures) {
    for (const Figure& figure : figures) {
        const Json& value = figure.value;
        const std::string label = "  " + figure.label;
        if (!figure.refusal.empty()) {
            rows.push_back({label, "refused: " + figure.refusal});
        } else if (value.is_array() && !value.empty() &&
                   (value.front().is_object() || figure.name.ends_with("matrix"))) {
            for (const Json& item : value) {
                rows.push_back({&item == &value.front() ? label : "", shortened(format_value(item))});
            }
        } else if (!value.is_null()) {
            rows.push_back(
                {label, shortened(format_value(value)) +
                            (figure.witness.is_null() ? "" : "   (" + shortened(format_value(figure.witness)) + ")")});
        }
    }
}

std::string csv_value(const Json& value) {
    if (value.is_null()) {
        return {};
    }
    return value.is_number() ? value.dump() : csv_text(value.is_string() ? value.get<std::string>() : json_text(value));
}

void collect_refusals(std::span<const Figure> figures, const std::string& prefix, std::vector<std::string>& refusals) {
    for (const Figure& figure : figures) {
        if (!figure.refusal.empty()) {
            refusals.push_back(prefix + figure.name + ": " + figure.refusal);
            say(refusals.back());
        }
    }
}

} // namespace dyadic::cli
