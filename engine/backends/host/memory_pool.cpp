#include "engine/backends/host/memory_pool.h"

#include "engine/core/limits.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace dyadic {
namespace {

constexpr std::uint64_t cache_line = 64;
constexpr std::uint64_t huge_page = pow2(21);
/// From this size a block takes whole huge pages. On small pages the operating system scatters it over the sets of
/// the second-level cache, and the conflicts cost more than the padding.
constexpr std::uint64_t huge_from = pow2(17);
/// Smaller blocks are left to malloc, which keeps them itself.
constexpr std::uint64_t pooled_from = pow2(16);
/// Enough for the buffers and scratch of one job.
constexpr std::size_t most_idle_blocks = 8;

std::byte* allocate(std::uint64_t bytes) {
    void* data = std::aligned_alloc(bytes >= huge_page ? huge_page : cache_line, bytes);
    if (data == nullptr) {
        throw memory_refusal("a buffer", bytes, available_memory());
    }
    if (bytes >= huge_page) {
        madvise(data, bytes, MADV_HUGEPAGE); // only advice: small pages are slower, not wrong
    }
    return static_cast<std::byte*>(data);
}

} // namespace

MemoryPool::~MemoryPool() {
    for (const Idle& block : idle_) {
        std::free(block.data);
    }
}

std::uint64_t MemoryPool::rounded(std::uint64_t bytes) {
    const std::uint64_t unit = bytes >= huge_from ? huge_page : cache_line;
    return std::max<std::uint64_t>(1, divide_up(bytes, unit)) * unit;
}

MemoryPool::Block MemoryPool::acquire(std::uint64_t bytes) {
    bytes = rounded(bytes);
    std::byte* data = nullptr;
    {
        const std::scoped_lock lock(mutex_);
        data = reuse(bytes);
        data = data != nullptr ? data : allocate(bytes);
        use_.current += bytes;
        use_.peak = std::max(use_.peak, use_.current);
    }
    return {data, [pool = shared_from_this(), bytes](std::byte* block) { pool->release({block, bytes}); }};
}

std::byte* MemoryPool::reuse(std::uint64_t bytes) {
    for (std::size_t i = idle_.size(); i-- > 0;) {
        if (idle_[i].bytes == bytes) {
            std::byte* data = idle_[i].data;
            idle_.erase(idle_.begin() + static_cast<std::ptrdiff_t>(i));
            return data;
        }
    }
    // A large request of a new size means a new kind of job. Idle memory must not add to its peak.
    if (bytes >= negligible_bytes) {
        for (const Idle& block : std::exchange(idle_, {})) {
            std::free(block.data);
        }
    }
    return nullptr;
}

void MemoryPool::release(Idle block) {
    const std::scoped_lock lock(mutex_);
    use_.current -= block.bytes;
    if (block.bytes < pooled_from) {
        std::free(block.data);
        return;
    }
    idle_.push_back(block);
    if (idle_.size() > most_idle_blocks) {
        std::free(idle_.front().data);
        idle_.erase(idle_.begin());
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
