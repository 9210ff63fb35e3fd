#include "engine/backends/memory_pool.h"

#include "engine/core/limits.h"

#include <algorithm>
#include <utility>

namespace dyadic {
namespace {

/// Enough for the buffers and scratch of one job.
constexpr std::size_t most_idle_blocks = 12;

} // namespace

MemoryPool::Block MemoryPool::acquire(std::uint64_t bytes) {
    bytes = supply_.rounded(bytes);
    void* memory = obtain(bytes);
    std::unique_lock lock(mutex_);
    use_.current += bytes;
    use_.peak = std::max(use_.peak, use_.current);
    lock.unlock();
    return {memory, [pool = shared_from_this(), bytes](void* block) { pool->give_back({block, bytes}); }};
}

Buffer MemoryPool::buffer(ElementType type, std::uint64_t count) {
    return {std::make_unique<PooledStorage>(acquire(count * element_bytes(type))), type, count};
}

void* MemoryPool::reuse(std::uint64_t bytes) {
    const std::scoped_lock lock(mutex_);
    for (auto block = idle_.end(); block != idle_.begin();) {
        if ((--block)->bytes == bytes) {
            void* memory = block->memory;
            idle_.erase(block);
            return memory;
        }
    }
    return nullptr;
}

void* MemoryPool::obtain(std::uint64_t bytes) {
    if (void* kept = reuse(bytes)) {
        return kept;
    }
    // A large request of a new size means a new kind of job. Idle memory must not add to its peak.
    void* memory = bytes < negligible_bytes ? supply_.allocate(bytes) : nullptr;
    if (memory == nullptr) {
        release_idle();
        memory = supply_.allocate(bytes);
    }
    if (memory == nullptr) {
        throw LimitError("the device has no room for a buffer of " + format_bytes(bytes),
                         "Use fewer variables, or make more memory available");
    }
    return memory;
}

void MemoryPool::give_back(Idle block) {
    std::unique_lock lock(mutex_);
    use_.current -= block.bytes;
    if (block.bytes >= supply_.least_kept_bytes) {
        idle_.push_back(block);
        if (idle_.size() <= most_idle_blocks) {
            return;
        }
        block = idle_.front();
        idle_.erase(idle_.begin());
    }
    lock.unlock();
    supply_.release(block.memory);
}

void MemoryPool::release_idle() {
    std::unique_lock lock(mutex_);
    const std::vector<Idle> blocks = std::exchange(idle_, {});
    lock.unlock();
    for (const Idle& block : blocks) {
        supply_.release(block.memory);
    }
}

std::uint64_t MemoryPool::idle_bytes() const {
    const std::scoped_lock lock(mutex_);
    std::uint64_t bytes = 0;
    for (const Idle& block : idle_) {
        bytes += block.bytes;
    }
    return bytes;
}

MemoryUse MemoryPool::take_use() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(use_, {use_.current, use_.current});
}

} // namespace dyadic
