#pragma once

#include "engine/compute/buffer.h"

#include <functional>
#include <string>

namespace dyadic {

/// A function of one element and its place in the whole array, in a form for each kind of device.
struct ElementKernel {
    /// Compiled at run time for CUDA and OpenCL, after kernels/portable.cl. With Value and Result as the C types of the
    /// source and the target, it defines `DEVICE Result element(Value value, i64 place)`.
    std::string source;
    /// For the devices that compute in the host's memory: does `count` elements from the place `first`. Several threads
    /// call it at once.
    std::function<void(const void* values, std::uint64_t first, std::uint64_t count, void* results)> on_host;
};

} // namespace dyadic
