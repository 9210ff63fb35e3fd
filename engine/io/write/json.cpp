#include "engine/io/write/json.h"

namespace dyadic {

std::string json_text(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string open_object(const Json& object) {
    std::string text = json_text(object);
    text.back() = ',';
    return text;
}

void write_csv_conventions(Output& output, const Json& conventions) {
    for (const auto& [key, value] : conventions.items()) {
        output << "# " << key << ',' << (value.is_string() ? value.get<std::string>() : json_text(value)) << '\n';
    }
}

void describe_output_options(Json& object, const OutputOptions& options) {
    object["variable_order"] = options.reverse_variables ? "first-is-highest-bit" : "first-is-lowest-bit";
    object["dont_cares"] = options.dont_care_value ? 1 : 0;
}

Json result_header(const std::string& source, const Json& fields, Json conventions, const OutputOptions& options,
                   const Execution& execution) {
    Json object{{"format_version", result_format_version}, {"source", source}};
    object.update(fields);
    describe_output_options(conventions, options);
    object["conventions"] = std::move(conventions);
    object["device"] = execution.device.id;
    object["device_name"] = execution.device.name;
    object["device_type"] = execution.device.type();
    object["device_reason"] = execution.reason;
    if (!execution.fallback.empty()) {
        object["fallback"] = execution.fallback;
    }
    return object;
}

} // namespace dyadic
