#pragma once

#include "engine/bench/benchmark.h"
#include "engine/report/chart.h"

namespace dyadic {

/// A run, with the name that tells it from the others in a comparison.
struct NamedRun {
    std::string name;
    BenchmarkRun run;
};

enum class BenchmarkChart { time, over_textbook, over_cpu, transfers, algorithms, bandwidth };
inline constexpr int benchmark_charts = 6;

/// One operation in all runs. Only verified results are drawn. A chart without series says why in its caption.
[[nodiscard]] Chart benchmark_chart(BenchmarkChart kind, Operation operation, std::span<const NamedRun> runs);

/// In the order in which they first occur.
[[nodiscard]] std::vector<Operation> operations_in(std::span<const NamedRun> runs);

/// "cuda:0 (GPU)", "opencl:0 (CPU)", "cpu, 2 threads"
[[nodiscard]] std::string contender_name(const BenchmarkResult& result);

} // namespace dyadic
