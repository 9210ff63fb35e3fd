#pragma once

// The CUDA backend proper. It is built only where the CUDA Toolkit's headers are.

#include "engine/backends/gpu/gpu_runtime.h"

#include <memory>

namespace dyadic::gpu {

inline constexpr const char* cuda_library = "libcuda.so.1";

void list_cuda_devices(BackendInfo& info);
[[nodiscard]] std::unique_ptr<GpuRuntime> open_cuda_device(std::size_t index);

} // namespace dyadic::gpu
