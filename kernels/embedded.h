#pragma once

// The device code, as the build embeds it.

#include <string_view>

namespace dyadic::kernels {

/// The GROUP_BITS of the fatbins.
inline constexpr int cuda_group_bits = DYADIC_CUDA_GROUP_BITS;

/// The text of one module, which ends in a NUL. portable.cl names the options that it needs.
[[nodiscard]] const char* source();

/// What nvcc made of the module for an element type (0 to 3); empty in a build without nvcc.
[[nodiscard]] std::string_view fatbin(int element);

} // namespace dyadic::kernels
