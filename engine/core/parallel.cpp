#include "engine/core/parallel.h"

#include "engine/core/bits.h"

#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <atomic>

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
