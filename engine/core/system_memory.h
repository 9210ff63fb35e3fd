#pragma once

// What the kernel says about memory.

#include <cstdint>
#include <optional>
#include <string>

namespace dyadic {

/// Bytes that this process can still take: the least of what the system, its control groups and `ulimit -v` leave.
[[nodiscard]] std::uint64_t available_memory();

[[nodiscard]] std::uint64_t physical_memory();

/// The least that a control group, of version 1 or 2, or one of its ancestors leaves; nothing if none has a limit.
/// `membership` is the path of a list such as /proc/self/cgroup, and the hierarchies lie under `mount`.
[[nodiscard]] std::optional<std::uint64_t> control_group_memory(const std::string& membership,
                                                                const std::string& mount);

} // namespace dyadic
