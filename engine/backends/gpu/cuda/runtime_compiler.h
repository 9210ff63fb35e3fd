#pragma once

#include "engine/compute/buffer.h"

#include <string>

namespace dyadic::gpu {

/// A module compiled by NVRTC for a card that the fatbins do not cover: machine code if NVRTC knows the architecture
/// (such as 86), and else PTX for the latest one below it. Throws DeviceError.
[[nodiscard]] std::string compile_for_cuda(ElementType module, int architecture, int driver_major);

} // namespace dyadic::gpu
