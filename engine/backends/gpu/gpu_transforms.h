#pragma once

#include "engine/backends/gpu/execution_context.h"

namespace dyadic::gpu {

void transform(ExecutionContext& context, const TransformSpec& spec, Shape shape, BufferView source, BufferView target,
               const JobContext& job);

[[nodiscard]] std::uint64_t scratch_bytes(const TransformSpec& spec, Shape shape, ElementType source,
                                          ElementType target);

} // namespace dyadic::gpu
