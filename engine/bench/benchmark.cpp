#include "engine/bench/benchmark.h"

#include "engine/bench/timed_operation.h"
#include "engine/core/limits.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace dyadic {
namespace {

/// A trial repeats a short operation until it lasts this long, so that the clock's own cost vanishes.
constexpr double least_trial_seconds = 0.005;

struct Contender {
    BenchmarkResult result;
    std::unique_ptr<TimedOperation> operation;
    int repeats = 1;
    std::vector<double> times;
};

std::vector<std::uint64_t> random_tables(Shape shape) {
    require_host_memory(shape.elements(ElementType::bits) * 8, "the input");
    std::vector<std::uint64_t> words(shape.elements(ElementType::bits));
    std::mt19937_64 generator(shape.variables);
    std::ranges::generate(words, [&] { return generator() & used_bits(shape.variables); });
    return words;
}

std::vector<Contender> line_up(DeviceManager& devices, const BenchmarkPlan& plan, Operation operation, Shape shape,
                               const JobContext& job) {
    std::vector<Contender> contenders;
    for (const std::string& id : plan.devices) {
        const DeviceInfo device = devices.choose({id}, {operation, shape}, job).device;
        for (const Algorithm algorithm : plan.algorithms) {
            contenders.push_back({{operation, shape, device, algorithm, device.id == "cpu" ? job.threads() : 1}});
        }
    }
    return contenders;
}

void warm_up(Contender& contender, Backend& backend, std::span<const std::uint64_t> words, const JobContext& job) {
    const BenchmarkResult& result = contender.result;
    auto operation =
        std::make_unique<TimedOperation>(backend, result.operation, result.shape, result.algorithm, words, job);
    double seconds = operation->run(1);
    if (seconds < 1) { // the first run may have built kernels
        seconds = operation->run(1);
    }
    contender.repeats = static_cast<int>(std::clamp(std::ceil(least_trial_seconds / seconds), 1.0, 1e4));
    contender.operation = std::move(operation);
}

void conclude(Contender& contender, std::uint64_t expected_hash) {
    BenchmarkResult& result = contender.result;
    std::vector<double>& times = contender.times;
    std::ranges::sort(times);
    result.min_seconds = times.front();
    result.median_seconds = (times[times.size() / 2] + times[(times.size() - 1) / 2]) / 2;
    result.verified = contender.operation->fetch() == expected_hash;
    result.output_bytes = contender.operation->output_bytes();
    result.working_bytes = contender.operation->working_bytes();
    if (!result.device.is_native()) {
        result.transfer_seconds = contender.operation->transfer_seconds();
        result.transfer_bytes = contender.operation->transfer_bytes();
    }
}

void race(DeviceManager& devices, std::vector<Contender>& contenders, int trials, const JobContext& job) {
    const Operation operation = contenders.front().result.operation;
    const Shape shape = contenders.front().result.shape;
    const JobContext quiet = job.part(0, 0);
    Backend& reference = devices.open(devices.choose({"reference"}, {}, job).device);
    const ElementType type = operation == Operation::reed_muller ? ElementType::bits : integer_type(shape.variables);
    require_host_memory(shape.elements(type) * element_bytes(type), "the check against the reference");
    const std::vector<std::uint64_t> words = random_tables(shape);
    const std::uint64_t expected_hash = [&] {
        TimedOperation expected(reference, operation, shape, Algorithm::automatic, words, quiet);
        expected.run(1);
        return expected.fetch();
    }();
    std::vector<Contender*> running;
    for (Contender& contender : contenders) {
        try {
            warm_up(contender, devices.open(contender.result.device), words, quiet);
            running.push_back(&contender);
        } catch (const LimitError& error) {
            contender.result.skipped = error.problem();
        }
    }
    for (int trial = 0; trial < trials; ++trial) {
        for (Contender* contender : running) {
            contender->times.push_back(contender->operation->run(contender->repeats));
        }
    }
    for (Contender* contender : running) {
        conclude(*contender, expected_hash);
    }
}

} // namespace

void run_benchmark(DeviceManager& devices, const BenchmarkPlan& plan, const JobContext& job,
                   const std::function<void(std::span<const BenchmarkResult>)>& report) {
    std::uint64_t done = 0;
    for (const Operation operation : plan.operations) {
        for (const int variables : plan.sizes) {
            require_variables(variables);
            const JobContext step = job.step(done++, plan.operations.size() * plan.sizes.size());
            std::vector<Contender> contenders = line_up(devices, plan, operation, {variables, plan.batch}, step);
            try {
                race(devices, contenders, plan.trials, step);
            } catch (const LimitError& error) {
                for (Contender& contender : contenders) {
                    contender.result.skipped = error.problem();
                }
            }
            std::vector<BenchmarkResult> results(contenders.size());
            std::ranges::transform(contenders, results.begin(), &Contender::result);
            report(results);
            step.report(1);
        }
    }
}

std::vector<Timing> timings_of(std::span<const BenchmarkResult> results) {
    std::vector<Timing> timings;
    for (const BenchmarkResult& result : results) {
        if (result.verified && result.algorithm == Algorithm::automatic && result.device.id != "reference") {
            const auto bytes = static_cast<double>(std::max<std::uint64_t>(1, result.transfer_bytes));
            timings.push_back({result.device.backend, result.device.name, result.operation, result.shape.variables,
                               result.shape.batch, result.threads, result.median_seconds,
                               result.transfer_seconds / bytes});
        }
    }
    return timings;
}

} // namespace dyadic
