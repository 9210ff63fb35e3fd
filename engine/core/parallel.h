#pragma once

#include "engine/core/job.h"

#include <cstdint>
#include <functional>

namespace dyadic {

/// Runs tasks 0 to count - 1 on the job's threads, with progress and a check for a stop after each.
/// `worker` is below `worker_count`, and no two running tasks share it: it picks their scratch memory.
void parallel_tasks(const JobContext& job, std::uint64_t count,
                    const std::function<void(std::uint64_t task, int worker)>& body);

/// The same over the items 0 to count - 1, in ranges of `grain` items.
void parallel_ranges(const JobContext& job, std::uint64_t count, std::uint64_t grain,
                     const std::function<void(std::uint64_t first, std::uint64_t last, int worker)>& body);

[[nodiscard]] int worker_count(const JobContext& job, std::uint64_t tasks);

} // namespace dyadic
