#pragma once

#include "engine/compute/backend.h"

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace dyadic {

/// Memory for a backend's buffers and scratch. Freed blocks are kept for reuse, because fresh memory costs more than a
/// transform: page faults on the host, and a wait for the driver on a GPU.
class MemoryPool : public std::enable_shared_from_this<MemoryPool> {
public:
    /// Goes back to the pool with its last owner.
    using Block = std::shared_ptr<void>;

    struct Supply {
        /// What a request really takes.
        std::function<std::uint64_t(std::uint64_t bytes)> rounded;
        /// Null if there is no room.
        std::function<void*(std::uint64_t bytes)> allocate;
        std::function<void(void*)> release;
        std::uint64_t least_kept_bytes = 0;
    };

    explicit MemoryPool(Supply supply) : supply_(std::move(supply)) {}
    MemoryPool(const MemoryPool&) = delete;
    MemoryPool& operator=(const MemoryPool&) = delete;
    ~MemoryPool() { release_idle(); }

    /// Both throw LimitError if there is no room.
    [[nodiscard]] Block acquire(std::uint64_t bytes);
    [[nodiscard]] Buffer buffer(ElementType type, std::uint64_t count);

    std::uint64_t idle_bytes() const;
    MemoryUse take_use();
    void release_idle();

private:
    struct Idle {
        void* memory;
        std::uint64_t bytes;
    };

    void* reuse(std::uint64_t bytes);
    void* obtain(std::uint64_t bytes);
    void give_back(Idle block);

    Supply supply_;
    mutable std::mutex mutex_; // never held while the supply runs, which may wait for a driver
    std::vector<Idle> idle_;   // oldest first
    MemoryUse use_;
};

struct PooledStorage final : Storage {
    explicit PooledStorage(MemoryPool::Block memory, bool in_file = false)
        : block(std::move(memory)), is_file(in_file) {}
    MemoryPool::Block block;
    bool is_file; ///< a scratch file, and none of the pool's
};

} // namespace dyadic
