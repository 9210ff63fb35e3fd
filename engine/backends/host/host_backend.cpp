#include "engine/backends/host/host_backend.h"

#include "engine/core/limits.h"

#include <unistd.h>

#include <cstring>
#include <fstream>

namespace dyadic {
namespace {

void move_bytes(const void* source, void* target, std::uint64_t bytes) {
    if (bytes != 0 && source != target) {
        std::memcpy(target, source, bytes);
    }
}

std::string processor_name() {
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        if (const std::size_t colon = line.find(": "); line.starts_with("model name") && colon != std::string::npos) {
            return line.substr(colon + 2);
        }
    }
    return "Processor";
}

} // namespace

void* host_address(BufferView view) {
    return static_cast<std::byte*>(static_cast<PooledStorage*>(view.storage)->block.get()) + view.byte_offset();
}

DeviceInfo host_device(const std::string& id, std::string capability) {
    return {.id = id,
            .backend = id,
            .name = processor_name(),
            .memory_bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE),
            .capability = std::move(capability)};
}

std::uint64_t HostBackend::free_memory() {
    return available_memory() + pool_->idle_bytes();
}

Buffer HostBackend::allocate(ElementType type, std::uint64_t count) {
    return pool_->buffer(type, count);
}

Buffer HostBackend::share(std::span<const std::uint64_t> words) {
    const MemoryPool::Block not_owned(MemoryPool::Block(), const_cast<std::uint64_t*>(words.data()));
    return {std::make_unique<PooledStorage>(not_owned), ElementType::bits, words.size()};
}

void HostBackend::upload(const void* source, BufferView target) {
    move_bytes(source, host_address(target), target.bytes());
}

void HostBackend::download(BufferView source, void* target) {
    move_bytes(host_address(source), target, source.bytes());
}

void HostBackend::copy(BufferView source, BufferView target) {
    move_bytes(host_address(source), host_address(target), source.bytes());
}

} // namespace dyadic
