#pragma once

// The Haar transform of one function of at least `least_stages` variables. Source and target are disjoint.

#include "engine/backends/cpu/pass_context.h"
#include "engine/compute/transform.h"

namespace dyadic::cpu {

template <class T>
void haar_of_bits(Encoding encoding, int variables, const std::uint64_t* words, T* target, const PassContext& context);

template <class T>
void haar_of_vector(int variables, const T* source, T* target, const PassContext& context);

/// 2^n times the inverse.
template <class T>
void inverse_haar(int variables, const T* source, T* target, const PassContext& context);

[[nodiscard]] std::uint64_t haar_scratch_bytes(int variables, ElementType type, const Tuning& tuning, int threads);

} // namespace dyadic::cpu
