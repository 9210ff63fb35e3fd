#pragma once

// Picks the CPU method for a transform.

#include "engine/backends/cpu/pass_context.h"
#include "engine/compute/transform.h"

namespace dyadic::cpu {

void transform(const TransformSpec& spec, Shape shape, BufferView source, BufferView target,
               const PassContext& context);

[[nodiscard]] std::uint64_t scratch_bytes(const TransformSpec& spec, Shape shape, ElementType source,
                                          ElementType target, const Tuning& tuning, int threads);

} // namespace dyadic::cpu
