#include "engine/compute/transform_matrix.h"

#include "engine/core/error.h"

#include <fmt/format.h>

#include <bit>

namespace dyadic {
namespace {

double sign_of_parity(std::uint64_t bits) {
    return std::popcount(bits) % 2 == 0 ? 1 : -1;
}

double haar_entry(int variables, std::uint64_t index, std::uint64_t point) {
    if (index == 0) {
        return 1;
    }
    const std::uint64_t length = pow2(variables) / std::bit_floor(index);
    return point / length == index - std::bit_floor(index) ? sign_of_parity(point & (length / 2)) : 0;
}

} // namespace

void require_matrix_variables(int variables) {
    if (variables > max_matrix_variables) {
        throw LimitError(fmt::format("the matrix of {} variables has 4^{} entries", variables, variables),
                         fmt::format("Use at most {} variables, or a fast algorithm", max_matrix_variables));
    }
}

StageKernel kernel_of(Butterfly butterfly) {
    if (butterfly == Butterfly::walsh) {
        return {1, 1, 1, -1};
    }
    return {1, 0, butterfly == Butterfly::difference ? -1.0 : 1.0, 1};
}

double kronecker_entry(std::span<const StageKernel> kernels, std::uint64_t row, std::uint64_t column) {
    double product = 1;
    for (const StageKernel& kernel : kernels) {
        product *= std::array{kernel.a, kernel.b, kernel.c, kernel.d}[2 * (row & 1) + (column & 1)];
        row /= 2;
        column /= 2;
    }
    return product;
}

double matrix_entry(const TransformSpec& spec, int variables, std::uint64_t row, std::uint64_t column) {
    if (spec.kind == Transform::haar) {
        return spec.inverse ? haar_entry(variables, column, row) * static_cast<double>(std::bit_floor(column | 1))
                            : haar_entry(variables, row, column);
    }
    const Butterfly butterfly = butterfly_of(spec);
    if (butterfly == Butterfly::walsh) {
        return sign_of_parity(row & column);
    }
    return (column & ~row) != 0 ? 0 : sign_of_parity(butterfly == Butterfly::difference ? row ^ column : 0);
}

} // namespace dyadic
