#pragma once

#include "engine/backends/cpu/kernels.h"
#include "engine/backends/cpu/pass_context.h"
#include "engine/compute/backend.h"

namespace dyadic::cpu {

/// The peak of `count` values, of which the first has the index `first`.
template <class T>
[[nodiscard]] Peak peak_of(const ElementKernels<T>& kernels, const T* values, std::uint64_t first,
                           std::uint64_t count) {
    const auto [least, greatest] = kernels.extremes(values, count);
    const std::uint64_t index = kernels.find_magnitude(values, count, std::max<T>(-least, greatest));
    return {first + index, static_cast<std::int64_t>(values[index])};
}

void extremes(BufferView source, Segments segments, BufferView target, const PassContext& context);
[[nodiscard]] std::vector<Peak> peaks(Shape shape, BufferView source, const PassContext& context);
[[nodiscard]] std::vector<int> degrees(Shape shape, const std::uint64_t* words, const PassContext& context);
void evaluate(BufferView coefficients, BufferView points, BufferView target, const PassContext& context);

} // namespace dyadic::cpu
