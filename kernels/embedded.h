#pragma once

// The device code, as the build embeds it.

#include <string_view>

namespace dyadic::kernels {

/// The GROUP_BITS of the fatbins.
inline constexpr int cuda_group_bits = DYADIC_CUDA_GROUP_BITS;

/// The text of one module, which ends in a NUL. portable.cl names the options that it needs.
[[nodiscard]] const char* source();

/// The files of those names, from which a map's module is put together.
[[nodiscard]] const char* portable_source();
[[nodiscard]] const char* map_operations_source();
[[nodiscard]] const char* map_entry_source();

/// The fatbin of p_values.cu, which only the option DYADIC_CUDA_P_VALUES builds.
inline constexpr int p_value_module = 4;

/// What nvcc made of the module for an element type (0 to 3), or of that one; empty in a build without it.
[[nodiscard]] std::string_view fatbin(int element);

} // namespace dyadic::kernels
