// A vector is a matrix of rows. The first pass transforms each row in the cache; later passes run the stages across
// the rows, on tiles of a few columns.

#include "engine/backends/cpu/vector_transform.h"

#include "engine/backends/cpu/kernels.h"

#include <bit>

namespace dyadic::cpu {

template <class T>
void transform_vectors(Butterfly butterfly, Shape shape, const T* source, T* target, const PassContext& context) {
    const Tuning& tuning = context.tuning;
    const KroneckerKernels<T> kernels = kronecker_kernels<T>(butterfly);
    constexpr int size_bits = std::countr_zero(sizeof(T));
    const int n = shape.variables;
    const int row = std::min(
        n, std::clamp(n - tuning.tile_stages, tuning.least_row_bytes - size_bits, tuning.most_row_bytes - size_bits));
    const int passes = 1 + static_cast<int>(divide_up(n - row, tuning.tile_stages));

    parallel_ranges(context.job.step(0, passes), shape.points() >> row, context.items_per_task(row),
                    [&](std::uint64_t first, std::uint64_t last, int) {
                        for (std::uint64_t i = first; i < last; ++i) {
                            kernels.whole(source + (i << row), target + (i << row), row);
                        }
                    });

    const bool stream = sizeof(T) * shape.points() >= pow2(tuning.streaming_bytes);
    for (int pass = 1, done = row; pass < passes; ++pass) {
        const int stages = static_cast<int>(divide_up(n - done, passes - pass));
        const int width = std::min(done, tuning.tile_bytes - size_bits - stages);
        const std::uint64_t tiles = shape.points() >> (width + stages);
        const WorkerScratch<T> scratch(context, tiles, pow2(width + stages));
        parallel_tasks(context.job.step(pass, passes), tiles, [&](std::uint64_t tile, int worker) {
            const std::uint64_t column = (tile << width) % pow2(done);
            const std::uint64_t block = (tile << width) / pow2(done);
            kernels.columns(target + (block << (done + stages)) + column, pow2(done), stages, width, scratch[worker],
                            stream);
        });
        done += stages;
    }
}

template void transform_vectors(Butterfly, Shape, const std::int32_t*, std::int32_t*, const PassContext&);
template void transform_vectors(Butterfly, Shape, const std::int64_t*, std::int64_t*, const PassContext&);
template void transform_vectors(Butterfly, Shape, const double*, double*, const PassContext&);
template void transform_vectors(Butterfly, Shape, const std::uint64_t*, std::uint64_t*, const PassContext&);

std::uint64_t vector_scratch_bytes(const Tuning& tuning, int threads) {
    return host_bytes(threads * pow2(tuning.tile_bytes));
}

} // namespace dyadic::cpu
