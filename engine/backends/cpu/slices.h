#pragma once

#include "engine/backends/cpu/pass_context.h"

#include <optional>

namespace dyadic::cpu {

/// As Backend::fold.
void fold(BufferView bits, Slice slice, std::uint64_t first, BufferView target, const PassContext& context);

/// The largest |W| in a slice, in two passes over 4 bytes a point at any n. Nothing for a slice of a size that the
/// method does not suit.
[[nodiscard]] std::optional<std::int64_t> slice_linearity(BufferView bits, Slice slice, const PassContext& context);

} // namespace dyadic::cpu
