#pragma once

// Transforms by their definitions, as matrices.

#include "engine/compute/transform.h"

#include <span>

namespace dyadic {

/// A matrix of this many variables takes 128 MiB.
inline constexpr int max_matrix_variables = 12;

/// Throws LimitError for more.
void require_matrix_variables(int variables);

/// One stage: a pair (x, y) becomes (a x + b y, c x + d y).
struct StageKernel {
    double a = 1;
    double b = 0;
    double c = 0;
    double d = 1;

    bool operator==(const StageKernel&) const = default;
};

/// For Butterfly::exclusive_or it holds modulo 2.
[[nodiscard]] StageKernel kernel_of(Butterfly butterfly);

/// An entry of the Kronecker product in which kernel i acts on bit i of the index.
[[nodiscard]] double kronecker_entry(std::span<const StageKernel> kernels, std::uint64_t row, std::uint64_t column);

/// What the value at `column` adds to the result at `row`, scaled as TransformSpec says. The rows of the Haar matrix of
/// two variables are 1 1 1 1; 1 1 -1 -1; 1 -1 0 0; 0 0 1 -1.
[[nodiscard]] double matrix_entry(const TransformSpec& spec, int variables, std::uint64_t row, std::uint64_t column);

} // namespace dyadic
