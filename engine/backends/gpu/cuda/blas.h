#pragma once

#include "engine/compute/transform.h"

#include <cuda.h>

#include <memory>

namespace dyadic::gpu {

/// cuBLAS on one stream. The stream's context must be current in every call, the destructor's too.
class CudaBlas {
public:
    /// Throws MissingLibrary, or DeviceError.
    CudaBlas(CUstream stream, int architecture, int driver_major);
    ~CudaBlas();

    /// Queues target = left * right, all row-major.
    void multiply(Product size, CUdeviceptr left, CUdeviceptr right, CUdeviceptr target) const;

private:
    struct Api;
    std::unique_ptr<Api> api_;
};

} // namespace dyadic::gpu
