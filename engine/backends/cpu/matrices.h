#pragma once

// Transforms whose matrix, or whose 2 by 2 kernels, are known only at run time.

#include "engine/backends/cpu/pass_context.h"

namespace dyadic::cpu {

void stages(std::span<const StageKernel> kernels, int first_stage, BufferView data, const PassContext& context);

void matrix_multiply(Product size, const double* left, const double* right, double* target, const JobContext& job);

} // namespace dyadic::cpu
