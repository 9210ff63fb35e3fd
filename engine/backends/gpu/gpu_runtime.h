#pragma once

#include "engine/compute/device_info.h"
#include "engine/compute/transform.h"
#include "engine/core/error.h"

#include <span>
#include <string>

namespace dyadic::gpu {

/// A driver's handle for a block of device memory.
using DeviceMemory = void*;

/// Fewer than 8 threads cannot make a tile.
inline constexpr int least_group_bits = 3;

struct DeviceLimits {
    int group_bits = 0; ///< a group has up to 2^group_bits threads, and 128 bytes of shared memory for each
    int compute_units = 1;
    std::uint64_t largest_buffer = 0;
    bool has_doubles = true;
    bool has_p_values = false; ///< the kernel of kernels/p_values.cu
};

/// A kernel takes only memory and 64-bit numbers.
struct Argument {
    DeviceMemory memory = nullptr;
    std::uint64_t number = 0;
};

/// The kernels that are compiled together.
struct Module {
    ElementType type = ElementType::bits;
    /// The text of a map's module; empty for the built-in one.
    std::string source;

    auto operator<=>(const Module&) const = default;
};

/// A map's source may be the user's, and its fault is then none of the device's.
[[noreturn]] inline void refuse_build(const Module& module, const std::string& log) {
    const std::string start = log.substr(0, std::min<std::size_t>(1000, log.find('\0')));
    if (module.source.empty()) {
        throw DeviceError("the kernels did not build: " + start);
    }
    throw InputError("the kernel did not build: " + start, "Correct it, or choose another device");
}

/// A runtime keeps no more modules than this, because a user may try any number of maps.
inline constexpr std::size_t most_modules = 16;

/// The few calls that differ between CUDA and OpenCL. It owns a device's context and its one in-order queue, and
/// releases them when destroyed. One thread calls at a time. Failures throw DeviceError.
class GpuRuntime {
public:
    GpuRuntime() = default;
    GpuRuntime(const GpuRuntime&) = delete;
    GpuRuntime& operator=(const GpuRuntime&) = delete;
    virtual ~GpuRuntime() = default;

    virtual const DeviceInfo& device() const = 0;
    virtual DeviceLimits limits() const = 0;
    virtual std::uint64_t free_memory() = 0;

    /// Null if the device is full.
    virtual DeviceMemory allocate(std::uint64_t bytes) = 0;
    virtual void release(DeviceMemory memory) noexcept = 0;
    /// Offsets are in bytes. Both return when the host's memory is free to use again.
    virtual void upload(const void* source, DeviceMemory target, std::uint64_t offset, std::uint64_t bytes) = 0;
    virtual void download(DeviceMemory source, std::uint64_t offset, void* target, std::uint64_t bytes) = 0;
    virtual void copy(DeviceMemory source, std::uint64_t source_offset, DeviceMemory target,
                      std::uint64_t target_offset, std::uint64_t bytes) = 0;

    /// A kernel runs in groups of 2^this threads. One that needs many registers may allow fewer than its device does.
    /// `kernel` is the full name, such as "sums_int32". This call and the next build the module at its first use.
    virtual int group_bits(const Module& module, const std::string& kernel) = 0;
    virtual void launch(const Module& module, const std::string& kernel, std::uint64_t groups,
                        std::span<const Argument> arguments) = 0;
    /// Queues Backend::matrix_multiply. An argument's number is its offset in elements.
    virtual void matrix_multiply(Product size, Argument left, Argument right, Argument target) = 0;
    virtual void synchronize() = 0;

    /// Opens the device again, with a queue that runs beside this one.
    virtual std::unique_ptr<GpuRuntime> another_queue() const = 0;
};

} // namespace dyadic::gpu
