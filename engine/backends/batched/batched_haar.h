#pragma once

#include "engine/backends/batched/lanes.h"

namespace dyadic::batched {

/// The Haar transform is no Kronecker power, so it splits in its own way: blocks of 2^block_variables points give the
/// fine levels, and their sums, as a shorter vector, the coarse ones. The views are those of `staging`.
void haar(Backend& staging, const Lanes& lanes, const TransformSpec& spec, Shape shape, int block_variables,
          BufferView source, BufferView target, const JobContext& job);

} // namespace dyadic::batched
