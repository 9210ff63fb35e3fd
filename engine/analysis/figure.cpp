#include "engine/analysis/figure.h"

#include "engine/core/names.h"

#include <fmt/core.h>

namespace dyadic {

std::string format_value(const Json& value, std::size_t most_items) {
    if (value.is_null() || (value.is_array() && value.empty())) {
        return "none";
    }
    if (value.is_boolean()) {
        return value.get<bool>() ? "yes" : "no";
    }
    if (!value.is_structured()) {
        return value.is_string()
                   ? value.get<std::string>()
                   : (value.is_number_float() ? fmt::format("{:.6g}", value.get<double>()) : value.dump());
    }
    std::vector<std::string> parts;
    for (const auto& [key, item] : value.items()) {
        if (parts.size() == most_items && value.is_array()) {
            parts.emplace_back("...");
            break;
        }
        parts.push_back((value.is_object() ? key + " " : "") + format_value(item, most_items));
    }
    return joined(parts, value.is_object() ? ", " : (value.front().is_structured() ? "; " : " "));
}

Figure completion_figure(const Completion& completion) {
    return {"dont_cares", "Don't-cares",
            completion.dont_cares == 0 ? Json()
                                       : Json{{"count", completion.dont_cares}, {"value", completion.value ? 1 : 0}}};
}

std::string shortened(const std::string& text) {
    constexpr std::size_t longest = 240;
    return text.size() <= longest ? text : text.substr(0, std::min(longest, text.rfind(' ', longest))) + " ...";
}

} // namespace dyadic
