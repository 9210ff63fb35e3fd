#pragma once

// The Walsh and arithmetic transforms from packed bits, for at least `least_stages` variables.

#include "engine/backends/cpu/pass_context.h"
#include "engine/compute/backend.h"

namespace dyadic::cpu {

/// T is std::int32_t or std::int64_t.
template <class T>
void transform_bits(const TransformSpec& spec, Shape shape, const std::uint64_t* words, T* target,
                    const PassContext& context);

/// The largest |W| of each table, from spectra that are never stored in full width.
[[nodiscard]] IntegerVector linearities_of_bits(Shape shape, const std::uint64_t* words, const PassContext& context);

[[nodiscard]] std::uint64_t bit_scratch_bytes(int variables, ElementType target, const Tuning& tuning, int threads);

} // namespace dyadic::cpu
