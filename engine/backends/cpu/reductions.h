#pragma once

#include "engine/backends/cpu/pass_context.h"
#include "engine/compute/backend.h"

namespace dyadic::cpu {

void extremes(BufferView source, Segments segments, BufferView target, const PassContext& context);
[[nodiscard]] std::vector<Peak> peaks(Shape shape, BufferView source, const PassContext& context);
[[nodiscard]] std::vector<WeightClass> weight_classes(Shape shape, BufferView source, const PassContext& context);
[[nodiscard]] std::vector<std::uint32_t> histogram(BufferView source, std::int64_t least, int shift, std::uint64_t bins,
                                                   const PassContext& context);
[[nodiscard]] std::vector<int> degrees(Shape shape, const std::uint64_t* words, const PassContext& context);
void evaluate(BufferView coefficients, BufferView points, BufferView target, const PassContext& context);

} // namespace dyadic::cpu
