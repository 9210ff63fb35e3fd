#pragma once

#include "engine/backends/gpu/gpu_runtime.h"

#include <memory>

namespace dyadic::gpu {

/// One vendor interface.
struct Driver {
    BackendInfo description;
    /// Loads the library, and fills in the devices. Throws DeviceError with the reason if there are none.
    void (*list)(BackendInfo& info);
    /// Opens the device at this place in the list.
    std::unique_ptr<GpuRuntime> (*open)(std::size_t index);
};

[[nodiscard]] Driver opencl_driver();
[[nodiscard]] Driver cuda_driver();

} // namespace dyadic::gpu
