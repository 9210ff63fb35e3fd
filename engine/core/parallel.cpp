#include "engine/core/parallel.h"

#include "engine/core/address_space.h"
#include "engine/core/bits.h"
#include "engine/core/stop_point.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>
#include <memory>

namespace dyadic {

int worker_count(const JobContext& job, std::uint64_t tasks) {
    return static_cast<int>(std::clamp<std::uint64_t>(tasks, 1, job.threads()));
}

void parallel_tasks(const JobContext& job, std::uint64_t count,
                    const std::function<void(std::uint64_t task, int worker)>& body) {
    job.check();
    // Workers draw tasks from one counter, so a busy core delays nobody, and the counter gives the progress.
    std::atomic<std::uint64_t> next = 0;
    const auto work = [&](int worker) {
        const StopScope scope(job.stop_token());
        try {
            for (std::uint64_t task = next++; task < count; task = next++) {
                body(task, worker);
                job.report(static_cast<double>(task + 1) / static_cast<double>(count));
            }
        } catch (...) {
            next = count;
            throw;
        }
    };
    if (const int workers = worker_count(job, count); workers == 1) {
        work(0); // a small job never pays for starting the thread pool
    } else {
        // Left alone, oneTBB starts a thread for every core, and ends the process if it cannot.
        static const auto cap =
            address_space_limit() ? std::make_unique<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                                          JobContext().threads())
                                  : nullptr;
        tbb::parallel_for(0, workers, work, tbb::simple_partitioner());
    }
}

void parallel_ranges(const JobContext& job, std::uint64_t count, std::uint64_t grain,
                     const std::function<void(std::uint64_t first, std::uint64_t last, int worker)>& body) {
    parallel_tasks(job, divide_up(count, grain), [&](std::uint64_t task, int worker) {
        body(task * grain, std::min(count, (task + 1) * grain), worker);
    });
}

} // namespace dyadic
