#include "engine/compute/backend.h"

#include "engine/core/limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

namespace dyadic {

Peak highest(std::span<const Peak> peaks) {
    return *std::ranges::max_element(peaks, {}, [](const Peak& peak) { return std::abs(peak.value); });
}

std::vector<Peak> Backend::walsh_peaks(Shape shape, BufferView bits, Algorithm algorithm, const JobContext& job) {
    const TransformSpec spec{.algorithm = algorithm};
    const ElementType type = integer_type(shape.variables);
    require_memory(*this, shape.points() * element_bytes(type) + scratch_bytes(spec, shape, bits.type, type, job),
                   "the Walsh spectrum", job);
    const Buffer spectra = allocate(type, shape.points());
    transform(spec, shape, bits, spectra, job.part(0, 0.9));
    return peaks(shape, spectra, job.part(0.9, 1));
}

void require_memory(Backend& backend, std::uint64_t bytes, std::string_view what, const JobContext& job) {
    if (job.memory_limit() != 0 && bytes > job.memory_limit()) {
        throw LimitError(fmt::format("{} needs {} of memory, and the limit is {}", what, format_bytes(bytes),
                                     format_bytes(job.memory_limit())),
                         "Raise the memory limit, or use fewer variables");
    }
    if (bytes < negligible_bytes) {
        return;
    }
    if (const std::uint64_t available = backend.free_memory(); bytes > available) {
        throw memory_refusal(fmt::format("{} on {}", what, backend.device().id), bytes, available);
    }
}

Numbers download_numbers(Backend& backend, BufferView source) {
    return with_number_type(source.type, [&]<class T>(T) -> Numbers {
        std::vector<T> values(source.count);
        backend.download(source, values.data());
        if constexpr (std::is_same_v<T, std::int32_t>) {
            return IntegerVector(values.begin(), values.end());
        } else {
            return values;
        }
    });
}

Numbers gather_numbers(Backend& backend, BufferView source, std::span<const std::uint64_t> points,
                       const JobContext& job) {
    const Buffer indices = backend.allocate(ElementType::int64, points.size());
    const Buffer values = backend.allocate(value_type(source.type), points.size());
    backend.upload(points.data(), indices);
    backend.gather(source, indices, values, job);
    return download_numbers(backend, values);
}

} // namespace dyadic
