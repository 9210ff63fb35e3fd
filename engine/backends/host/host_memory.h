#pragma once

#include "engine/backends/memory_pool.h"

namespace dyadic {

/// Host memory that is aligned to cache lines, never zero-filled, and on huge pages where it is large.
[[nodiscard]] MemoryPool::Supply host_memory();

/// What a request for `bytes` really takes.
[[nodiscard]] std::uint64_t host_bytes(std::uint64_t bytes);

} // namespace dyadic
