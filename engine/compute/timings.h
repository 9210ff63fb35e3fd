#pragma once

#include "engine/compute/device_info.h"
#include "engine/compute/workload.h"

#include <optional>
#include <span>

namespace dyadic {

/// One measurement of the fastest algorithm. Devices are known by name, because their indices change.
struct Timing {
    std::string backend;
    std::string device_name;
    Operation operation = Operation::walsh;
    int variables = 0;
    std::uint64_t batch = 1;
    int threads = 1;
    double seconds = 0;
    double seconds_per_transferred_byte = 0;

    bool operator==(const Timing&) const = default;
};

struct TimeEstimate {
    double seconds = 0;
    bool measured = false;
};

/// The time of a workload with its transfers: scaled from the nearest measurement, or else from typical figures.
/// There is no estimate for a driver's CPU device that was never measured.
[[nodiscard]] std::optional<TimeEstimate> estimate_time(const DeviceInfo& device, const Workload& workload, int threads,
                                                        std::span<const Timing> timings);

} // namespace dyadic
