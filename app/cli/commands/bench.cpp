#include "app/cli/commands/commands.h"
#include "app/cli/compute_options.h"
#include "app/cli/result_options.h"
#include "app/cli/terminal.h"
#include "app/setup/devices.h"
#include "engine/bench/benchmark.h"
#include "engine/core/limits.h"
#include "engine/core/stopwatch.h"
#include "engine/io/timing_cache.h"
#include "engine/io/write/json.h"
#include "engine/io/write/text_forms.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace dyadic::cli {
namespace {

Json as_json(const BenchmarkResult& result) {
    const auto figure = [&](auto value) { return result.skipped.empty() ? Json(value) : Json(); };
    return {{"operation", name_of(result.operation)},
            {"n", result.shape.variables},
            {"batch", result.shape.batch},
            {"device", result.device.id},
            {"device_name", result.device.name},
            {"device_type", result.device.type()},
            {"algorithm", name_of(result.algorithm)},
            {"threads", result.threads},
            {"median_seconds", figure(result.median_seconds)},
            {"min_seconds", figure(result.min_seconds)},
            {"transfer_seconds", figure(result.transfer_seconds)},
            {"output_bytes", figure(result.output_bytes)},
            {"working_bytes", figure(result.working_bytes)},
            {"verified", figure(result.verified)},
            {"skipped", result.skipped.empty() ? Json() : Json(result.skipped)}};
}

/// The table for people, with each contender's speed over the first that ran the same work.
class Scoreboard {
public:
    void add(std::span<const BenchmarkResult> race) {
        for (const BenchmarkResult& result : race) {
            const std::string device = fmt::format("{} ({})", result.device.id, result.device.is_gpu ? "GPU" : "CPU");
            auto& row =
                rows_.emplace_back(std::vector{name_of(result.operation), std::to_string(result.shape.variables),
                                               device, name_of(result.algorithm), std::to_string(result.threads)});
            if (!result.skipped.empty()) {
                row.push_back("skipped: " + result.skipped);
                continue;
            }
            const double speed = race.front().median_seconds / result.median_seconds;
            row.insert(row.end(), {format_seconds(result.median_seconds), format_seconds(result.min_seconds),
                                   result.transfer_bytes == 0 ? "-" : format_seconds(result.transfer_seconds),
                                   format_bytes(result.working_bytes), speed > 0 ? fmt::format("{:.2f}x", speed) : "-",
                                   result.verified ? "yes" : "NO"});
            if (&result != &race.front() && speed > 0) {
                speeds_[fmt::format("{} on {} ({}) against {} ({})", row[0], result.device.id, row[3],
                                    race.front().device.id, name_of(race.front().algorithm))]
                    .push_back(speed);
            }
        }
    }

    Rows rows() const {
        Rows rows = rows_;
        for (const auto& [contest, speeds] : speeds_) {
            double logarithm = 0;
            for (const double speed : speeds) {
                logarithm += std::log(speed) / static_cast<double>(speeds.size());
            }
            rows.push_back({fmt::format("Geometric mean, {}: {:.2f}x", contest, std::exp(logarithm))});
        }
        return rows;
    }

private:
    Rows rows_{{"operation", "n", "device", "algorithm", "threads", "median", "least", "transfers", "memory", "speed",
                "verified"}};
    std::map<std::string, std::vector<double>> speeds_;
};

void write_csv(Output& output, const Json& results) {
    const auto write_row = [&](const Json& result, bool keys) {
        std::vector<std::string> cells;
        for (const auto& [key, value] : result.items()) {
            const Json cell = keys ? Json(key) : value;
            cells.push_back(cell.is_string() ? csv_text(cell.get<std::string>()) : (cell.is_null() ? "" : cell.dump()));
        }
        output << joined(cells, ",") << '\n';
    };
    write_row(results.front(), true);
    for (const Json& result : results) {
        write_row(result, false);
    }
}

/// Keeps the timings for `auto`. Losing them is no reason to lose the report.
void remember(std::span<const BenchmarkResult> results) {
    try {
        add_timings(timing_cache_path(), timings_of(results));
    } catch (const OutputError& error) {
        say(std::string("note: The timings were not kept. ") + error.what());
    }
}

class BenchCommand final : public Command {
public:
    void declare(Options& options) override {
        options.list("--operation", "NAME", Options::alternatives(Names<Operation>::list) + " (default: walsh)",
                     plan_.operations, from_name<Operation>);
        options.list("--sizes", "N", "Numbers of variables (default: 16,20,24)", plan_.sizes,
                     [](const std::string& item) {
                         return static_cast<int>(Options::parse_number("--sizes", item, 0, max_variables));
                     });
        options.list("--device", "ID", "The contenders; speeds are relative to the first (default: reference,cpu)",
                     plan_.devices, std::identity());
        options.list("--algorithm", "NAME", Options::alternatives(Names<Algorithm>::list) + " (default: auto)",
                     plan_.algorithms, from_name<Algorithm>);
        options.number<std::uint64_t>("--batch", "B", "Functions in each call (default: 1)", plan_.batch, 1, pow2(20));
        options.number("--trials", "T", "Timed runs of each contender (default: 5)", plan_.trials, 1, 10000);
        compute_.declare_limits(options);
        result_.declare(options);
    }

    ExitStatus run() override {
        const TableFormat format = result_.format();
        std::vector<BenchmarkResult> results;
        Scoreboard scoreboard;
        run_benchmark(compute_.devices(), plan_, compute_.start_job(), [&](std::span<const BenchmarkResult> race) {
            results.insert(results.end(), race.begin(), race.end());
            scoreboard.add(race);
        });

        remember(results);

        Json json{{"format_version", result_format_version}, {"trials", plan_.trials}, {"refusals", Json::array()}};
        bool wrong = false;
        for (const BenchmarkResult& result : results) {
            json["results"].push_back(as_json(result));
            wrong |= result.skipped.empty() && !result.verified;
            if (!result.skipped.empty()) {
                json["refusals"].push_back(result.skipped);
            }
        }
        if (format == TableFormat::csv) {
            result_.write([&](Output& output) { write_csv(output, json["results"]); });
        } else {
            result_.write_report(json, scoreboard.rows());
        }
        if (wrong) {
            say("a device gave a result that differs from the reference's.");
            return failed;
        }
        return json["refusals"].empty() ? done : partly_refused;
    }

private:
    BenchmarkPlan plan_;
    ComputeOptions compute_;
    ResultOptions result_;
};

} // namespace

std::unique_ptr<Command> bench_command() {
    return std::make_unique<BenchCommand>();
}

} // namespace dyadic::cli
