#pragma once

#include "engine/compute/buffer.h"
#include "engine/compute/device_info.h"

#include <span>
#include <string>

namespace dyadic::gpu {

/// A driver's handle for a block of device memory.
using DeviceMemory = void*;

struct DeviceLimits {
    int group_bits = 0; ///< a work-group has 2^group_bits threads, and 128 bytes of shared memory for each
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

    /// Builds the module for an element type at its first use. `kernel` is the full name, such as "sums_int32".
    virtual void launch(ElementType module, const std::string& kernel, std::uint64_t groups,
                        std::span<const Argument> arguments) = 0;
    virtual void synchronize() = 0;
};

} // namespace dyadic::gpu
