#include "engine/core/system_memory.h"

#include "engine/core/address_space.h"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace dyadic {
namespace {

/// The number after `key` in one of the kernel's files, or its first number if there is no key.
std::optional<std::uint64_t> kernel_figure(const std::filesystem::path& path, std::string_view key = {}) {
    std::ifstream file(path);
    for (std::string word; !key.empty() && word != key && file >> word;) {
    }
    std::uint64_t value = 0;
    return file >> value ? std::optional(value) : std::nullopt;
}

std::uint64_t left_of(std::uint64_t total, std::uint64_t used) {
    return total - std::min(total, used);
}

/// Where a version keeps its groups, their limits, and their use without the page cache, which gives way.
struct Hierarchy {
    const char* folder;
    const char* limit_file;
    const char* used_key;
};

constexpr Hierarchy version_1{"memory", "memory.limit_in_bytes", "total_rss"};
constexpr Hierarchy version_2{"", "memory.max", "anon"};

} // namespace

std::optional<std::uint64_t> control_group_memory(const std::string& membership, const std::string& mount) {
    std::optional<std::uint64_t> least;
    std::ifstream list(membership);
    // A line is "0::/job/task" in version 2, and "4:memory:/job/task" in version 1.
    for (std::string number, controllers, group;
         std::getline(list, number, ':') && std::getline(list, controllers, ':') && std::getline(list, group);) {
        if (!controllers.empty() && ("," + controllers + ",").find(",memory,") == std::string::npos) {
            continue;
        }
        const Hierarchy& hierarchy = controllers.empty() ? version_2 : version_1;
        // A container may see its own group as the root, so a folder that is missing does not end the walk.
        for (std::filesystem::path own = std::filesystem::path(group).relative_path();; own = own.parent_path()) {
            const std::filesystem::path folder = std::filesystem::path(mount) / hierarchy.folder / own;
            if (const auto limit = kernel_figure(folder / hierarchy.limit_file)) {
                const std::uint64_t used = kernel_figure(folder / "memory.stat", hierarchy.used_key).value_or(0);
                least = std::min(least.value_or(UINT64_MAX), left_of(*limit, used));
            }
            if (own.empty()) {
                break;
            }
        }
    }
    return least;
}

std::uint64_t available_memory() {
    std::uint64_t bytes = control_group_memory("/proc/self/cgroup", "/sys/fs/cgroup").value_or(UINT64_MAX);
    if (const auto kibibytes = kernel_figure("/proc/meminfo", "MemAvailable:")) {
        bytes = std::min(bytes, *kibibytes * 1024);
    }
    if (const auto limit = address_space_limit()) {
        const std::uint64_t mapped = kernel_figure("/proc/self/statm").value_or(0) * sysconf(_SC_PAGESIZE);
        bytes = std::min(bytes, left_of(*limit, mapped));
    }
    return bytes;
}

std::uint64_t physical_memory() {
    return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

} // namespace dyadic
