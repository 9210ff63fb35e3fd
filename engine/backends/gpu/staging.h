#pragma once

#include "engine/core/bits.h"
#include "engine/core/parallel.h"

#include <algorithm>
#include <cstddef>
#include <cstring>

namespace dyadic::gpu {

/// Large transfers through page-locked memory. A driver copies pageable memory on one thread, at a fraction of the
/// bus's speed. Here several threads fill or empty one half of the room while the bus moves the other.
struct Staging {
    static constexpr std::uint64_t half_bytes = pow2(23);
    /// A smaller transfer is left to the driver.
    static constexpr std::uint64_t least_bytes = pow2(22);

    /// Page-locked, with two halves.
    std::byte* room;
    /// Queues a transfer between the room and the device's bytes from `offset`.
    std::function<void(std::byte* part, std::uint64_t offset, std::uint64_t bytes)> start;
    /// Waits for all transfers.
    std::function<void()> wait;

    void upload(const std::byte* source, std::uint64_t bytes) const {
        for (std::uint64_t offset = 0; offset < bytes; offset += half_bytes) {
            const std::uint64_t length = std::min(half_bytes, bytes - offset);
            copy(source + offset, half_for(offset), length);
            wait(); // for the other half, which is filled next
            start(half_for(offset), offset, length);
        }
        wait();
    }

    void download(std::byte* target, std::uint64_t bytes) const {
        start(half_for(0), 0, std::min(half_bytes, bytes));
        for (std::uint64_t offset = 0; offset < bytes; offset += half_bytes) {
            wait();
            if (const std::uint64_t next = offset + half_bytes; next < bytes) {
                start(half_for(next), next, std::min(half_bytes, bytes - next));
            }
            copy(half_for(offset), target + offset, std::min(half_bytes, bytes - offset));
        }
    }

private:
    std::byte* half_for(std::uint64_t offset) const { return room + offset % (2 * half_bytes); }

    static void copy(const std::byte* source, std::byte* target, std::uint64_t bytes) {
        constexpr int enough_threads = 8;
        parallel_ranges(JobContext({enough_threads}), bytes, pow2(19),
                        [&](std::uint64_t first, std::uint64_t last, int) {
                            std::memcpy(target + first, source + first, last - first);
                        });
    }
};

} // namespace dyadic::gpu
