#pragma once

#include "engine/backends/cpu/pass_context.h"
#include "engine/compute/transform.h"

namespace dyadic::cpu {

/// A transform with one pass over memory for each stage, by Cooley-Tukey or in constant geometry. Both leave their
/// result in `data`. For Reed-Muller, T is std::uint64_t and `shape` counts words.
template <class T>
void transform_in_stages(const TransformSpec& spec, Shape shape, T* data, const PassContext& context);

} // namespace dyadic::cpu
