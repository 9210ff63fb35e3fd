#pragma once

#include "engine/compute/backend.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <vector>

namespace dyadic {

/// Host memory for buffers and scratch: aligned to cache lines, never zero-filled, and on huge pages where large.
/// Freed blocks are kept for reuse, because faulting in fresh pages costs more than a transform.
class MemoryPool : public std::enable_shared_from_this<MemoryPool> {
public:
    /// Goes back to the pool with its last owner.
    using Block = std::shared_ptr<std::byte>;

    MemoryPool() = default;
    MemoryPool(const MemoryPool&) = delete;
    MemoryPool& operator=(const MemoryPool&) = delete;
    ~MemoryPool();

    /// Throws LimitError if the system refuses.
    [[nodiscard]] Block acquire(std::uint64_t bytes);
    std::uint64_t idle_bytes() const;
    MemoryUse take_use();

    /// What a request for `bytes` really takes.
    [[nodiscard]] static std::uint64_t rounded(std::uint64_t bytes);

private:
    struct Idle {
        std::byte* data;
        std::uint64_t bytes;
    };

    std::byte* reuse(std::uint64_t bytes);
    void release(Idle block);

    mutable std::mutex mutex_;
    std::vector<Idle> idle_; // oldest first
    MemoryUse use_;
};

} // namespace dyadic
