#pragma once

#include "engine/backends/cpu/pass_context.h"
#include "engine/compute/transform.h"

namespace dyadic::cpu {

/// For `least_stages` to 30 variables. The first transform runs in int32, which is half the work, and the division
/// takes no pass of its own.
void autocorrelations_of_bits(const TransformSpec& spec, Shape shape, const std::uint64_t* words, std::int64_t* target,
                              const PassContext& context);

} // namespace dyadic::cpu
