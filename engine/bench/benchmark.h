#pragma once

#include "engine/compute/device_manager.h"

namespace dyadic {

/// Every combination of these is measured.
struct BenchmarkPlan {
    std::vector<Operation> operations{Operation::walsh};
    std::vector<int> sizes{16, 20, 24};
    std::vector<std::string> devices{"reference", "cpu"};
    std::vector<Algorithm> algorithms{Algorithm::automatic};
    std::uint64_t batch = 1;
    int trials = 5;
};

struct BenchmarkResult {
    Operation operation = Operation::walsh;
    Shape shape;
    DeviceInfo device;
    Algorithm algorithm = Algorithm::automatic;
    int threads = 1;
    /// Why there are no figures, if there are none.
    std::string skipped;
    /// On the device, from packed bits.
    double median_seconds = 0;
    double min_seconds = 0;
    /// The bits up, and the whole result down.
    double transfer_seconds = 0;
    std::uint64_t transfer_bytes = 0;
    std::uint64_t output_bytes = 0;
    /// The most memory in use at once, with the output and without the input table.
    std::uint64_t working_bytes = 0;
    /// Whether the whole output equals the reference backend's.
    bool verified = false;
};

/// For each operation and size, the contenders get the same random functions, warm up, and then take turns.
/// `report` gets their results as soon as they are known.
void run_benchmark(DeviceManager& devices, const BenchmarkPlan& plan, const JobContext& job,
                   const std::function<void(std::span<const BenchmarkResult>)>& report);

/// What `auto` can learn from these results.
[[nodiscard]] std::vector<Timing> timings_of(std::span<const BenchmarkResult> results);

} // namespace dyadic
