#include "engine/io/timing_cache.h"

#include "engine/core/limits.h"
#include "engine/io/write/json.h"
#include "engine/io/write/output.h"

#include <filesystem>
#include <fstream>

namespace dyadic {
namespace {

constexpr int cache_version = 1;

auto work_of(const Timing& timing) {
    return std::tie(timing.backend, timing.device_name, timing.operation, timing.variables, timing.batch);
}

} // namespace

std::vector<Timing> load_timings(const std::string& path) {
    std::ifstream file(path);
    std::vector<Timing> timings;
    try {
        const Json json = file ? Json::parse(file) : Json::object();
        for (const Json& entry : json.value("format_version", 0) == cache_version ? json.at("timings") : Json()) {
            const Timing timing{entry.at("backend"),
                                entry.at("device_name"),
                                from_name<Operation>(entry.at("operation").get<std::string>()),
                                entry.at("n"),
                                entry.at("batch"),
                                entry.at("threads"),
                                entry.at("seconds"),
                                entry.at("seconds_per_transferred_byte")};
            if (timing.variables >= 0 && timing.variables <= max_variables && timing.batch > 0 && timing.threads > 0 &&
                timing.seconds > 0) {
                timings.push_back(timing);
            }
        }
    } catch (const std::exception&) {
        timings.clear();
    }
    return timings;
}

void add_timings(const std::string& path, std::span<const Timing> timings) {
    std::vector<Timing> all = load_timings(path);
    for (const Timing& timing : timings) {
        std::erase_if(all, [&](const Timing& old) { return work_of(old) == work_of(timing); });
        all.push_back(timing);
    }
    Json json{{"format_version", cache_version}, {"timings", Json::array()}};
    for (const Timing& timing : all) {
        json["timings"].push_back({{"backend", timing.backend},
                                   {"device_name", timing.device_name},
                                   {"operation", name_of(timing.operation)},
                                   {"n", timing.variables},
                                   {"batch", timing.batch},
                                   {"threads", timing.threads},
                                   {"seconds", timing.seconds},
                                   {"seconds_per_transferred_byte", timing.seconds_per_transferred_byte}});
    }
    std::error_code reported_by_the_write;
    std::filesystem::create_directories(std::filesystem::path(path).parent_path(), reported_by_the_write);
    write_file(path, [&](Output& output) { output << json_text(json, 1) << '\n'; });
}

void clear_timings(const std::string& path) {
    if (std::error_code failure; !std::filesystem::remove(path, failure) && failure) {
        throw OutputError(path + ": cannot remove: " + failure.message() + ". Check the folder's permissions.");
    }
}

} // namespace dyadic
