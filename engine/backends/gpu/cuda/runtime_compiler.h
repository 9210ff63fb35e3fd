#pragma once

#include "engine/backends/gpu/gpu_runtime.h"

#include <string>

namespace dyadic::gpu {

/// A map's module, or a built-in one for a card that the fatbins do not cover, compiled by NVRTC: machine code if that
/// knows the architecture (such as 86), and else PTX for the latest one below it.
[[nodiscard]] std::string compile_for_cuda(const Module& module, int architecture, int driver_major);

/// Throws MissingLibrary if no NVRTC suits the card and the driver.
void require_cuda_compiler(int architecture, int driver_major);

} // namespace dyadic::gpu
