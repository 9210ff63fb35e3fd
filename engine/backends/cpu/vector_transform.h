#pragma once

#include "engine/backends/cpu/pass_context.h"
#include "engine/compute/transform.h"

namespace dyadic::cpu {

/// The Kronecker power of a butterfly on vectors of at least 2^least_stages values; `source` may be `target`.
/// For Butterfly::exclusive_or the values are the words of packed tables, and the stages within words run too.
template <class T>
void transform_vectors(Butterfly butterfly, Shape shape, const T* source, T* target, const PassContext& context);

[[nodiscard]] std::uint64_t vector_scratch_bytes(const Tuning& tuning, int threads);

} // namespace dyadic::cpu
