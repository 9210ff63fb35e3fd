#pragma once

#include "engine/backends/cpu/pass_context.h"
#include "engine/compute/transform.h"

namespace dyadic::cpu {

/// The Kronecker transform of vectors of at least `least_stages` variables. `source` may be `target`. The results are
/// divided by 2^exponent while they are in a near cache, which must be exact for integers.
template <class T>
void transform_vectors(Butterfly butterfly, Shape shape, const T* source, T* target, const PassContext& context,
                       int exponent = 0);

/// The rest of it, for vectors whose rows of 2^done values have had their stages.
template <class T>
void finish_columns(Butterfly butterfly, Shape shape, int done, T* data, const PassContext& context, int exponent = 0);

[[nodiscard]] std::uint64_t vector_scratch_bytes(const Tuning& tuning, int threads);

} // namespace dyadic::cpu
