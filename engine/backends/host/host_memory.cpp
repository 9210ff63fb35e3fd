#include "engine/backends/host/host_memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

namespace dyadic {
namespace {

constexpr std::uint64_t cache_line = 64;
constexpr std::uint64_t huge_page = pow2(21);
/// From this size a block takes whole huge pages. On small pages the operating system scatters it over the sets of
/// the second-level cache, which causes conflicts.
constexpr std::uint64_t huge_from = pow2(17);
/// Smaller blocks are left to malloc, which keeps them itself.
constexpr std::uint64_t pooled_from = pow2(16);

void* allocate(std::uint64_t bytes) {
    void* memory = std::aligned_alloc(bytes >= huge_page ? huge_page : cache_line, bytes);
    if (memory != nullptr && bytes >= huge_page) {
        madvise(memory, bytes, MADV_HUGEPAGE); // only advice: small pages are slower, not wrong
    }
    return memory;
}

} // namespace

std::uint64_t host_bytes(std::uint64_t bytes) {
    const std::uint64_t unit = bytes >= huge_from ? huge_page : cache_line;
    return std::max<std::uint64_t>(1, divide_up(bytes, unit)) * unit;
}

MemoryPool::Supply host_memory() {
    return {host_bytes, allocate, [](void* memory) { std::free(memory); }, pooled_from};
}

} // namespace dyadic
