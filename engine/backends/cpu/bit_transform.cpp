// A small table is transformed in one piece: 15 stages in narrow lanes, the rest in full width.
//
// A large one is a matrix of rows, and takes two passes over memory. The first cuts tiles of 2^15 points, a few
// columns of every row, straight from the bits. It runs their low and top stages in narrow lanes, and parks the int16
// results at the start of each row of the output. The second finishes one row at a time in the cache.

#include "engine/backends/cpu/bit_transform.h"

#include "engine/backends/cpu/kernels.h"

#include <cstring>

namespace dyadic::cpu {
namespace {

/// The kernels transform -g. For the +-1 encoding g = f, and 1 - 2f = 2(-g) + 1; for 0/1, g = NOT f and f = -g + 1.
/// Either way the transform of the constant 1 is still to be added, and that is 0 everywhere but at index 0.
struct Plan {
    Plan(const TransformSpec& spec, int variables, const Tuning& tuning)
        : kernels(bit_kernels(butterfly_of(spec))),
          doubled(spec.encoding == Encoding::plus_minus),
          constant(spec.kind == Transform::walsh ? pow2(variables) : 1),
          top(variables <= tuning.whole_variables
                  ? 0
                  : std::clamp(variables - tuning.row_variables, tuning.least_top_stages, tuning.most_top_stages)),
          row(variables - top),
          low(std::min(row, narrow_stages - top)) {}

    BitKernels kernels;
    bool doubled;
    std::uint64_t constant;
    int top; ///< there are 2^top rows
    int row; ///< of 2^row points
    int low; ///< whose stages below this one run in narrow lanes

    template <class T>
    void finish_row(const std::int16_t* narrow, bool is_first, T* values) const {
        std::get<WideningKernel<T>>(kernels.widen)(narrow, low, row, doubled, values);
        values[0] = static_cast<T>(values[0] + (is_first ? constant : 0));
    }

    /// W is twice the transform of 1/2 - f. Adding the 1/2 to the narrow stages keeps them within int16.
    template <class T>
    std::int64_t largest_in_row(std::int16_t* narrow, bool is_first, T* room) const {
        for (std::uint64_t x = 0; is_first && x < pow2(row); x += pow2(low)) {
            narrow[x] = static_cast<std::int16_t>(narrow[x] + (1 << (low + top - 1)));
        }
        return 2 * std::int64_t{std::get<LargestKernel<T>>(kernels.largest)(narrow, low, row, room)};
    }

    /// The narrow stages of a table that is a single row.
    void start_row(const std::uint64_t* words, std::int16_t* narrow) const {
        for (std::uint64_t x = 0; x < pow2(row); x += pow2(low)) {
            kernels.narrow(words + x / 64, !doubled, low, narrow + x);
        }
    }
};

/// The first pass. Parked rows lie `stride` values apart.
void park_tiles(const Plan& plan, const std::uint64_t* words, std::int16_t* parked, std::uint64_t stride, bool stream,
                const PassContext& context) {
    // A task takes the tiles that share cache lines of the table: 512 points of each row.
    const int strip = std::min(plan.row, std::max(plan.low, 9));
    const std::uint64_t strips = pow2(plan.row - strip);
    const std::uint64_t tiles = pow2(strip - plan.low);
    const std::uint64_t run = table_words(plan.low);
    const std::uint64_t tile_words = run << plan.top;
    const WorkerScratch<std::uint64_t> gathered(context, strips, tiles * tile_words);
    const WorkerScratch<std::int16_t> narrow(context, strips, tile_words * 64);
    parallel_tasks(context.job, strips, [&](std::uint64_t index, int worker) {
        std::uint64_t* bits = gathered[worker];
        for (std::uint64_t row = 0; row < pow2(plan.top); ++row) {
            const std::uint64_t* from = words + ((row << plan.row) + (index << strip)) / 64;
            for (std::uint64_t tile = 0; tile < tiles; ++tile) {
                for (std::uint64_t i = 0; i < run; i += 2) {
                    std::memcpy(bits + tile * tile_words + row * run + i, from + tile * run + i, 16);
                }
            }
        }
        for (std::uint64_t tile = 0; tile < tiles; ++tile) {
            plan.kernels.narrow(bits + tile * tile_words, !plan.doubled, plan.low + plan.top, narrow[worker]);
            copy_rows(narrow[worker], parked + (index << strip) + (tile << plan.low), pow2(plan.low + 1),
                      pow2(plan.top), stride * 2, stream);
        }
    });
}

constexpr double first_pass_share = 0.35;

/// Both passes. `finish(row, parked_row, room)` does the second one for a row, with room for it in the cache.
template <class T, class Finish>
void two_passes(const Plan& plan, const std::uint64_t* words, std::int16_t* parked, std::uint64_t stride, bool stream,
                const PassContext& context, const Finish& finish) {
    park_tiles(plan, words, parked, stride, stream, context.part(0, first_pass_share));
    const WorkerScratch<T> rooms(context, pow2(plan.top), pow2(plan.row));
    parallel_tasks(context.job.part(first_pass_share, 1), pow2(plan.top),
                   [&](std::uint64_t row, int worker) { finish(row, parked + row * stride, rooms[worker]); });
}

template <class T>
IntegerVector linearities_as(Shape shape, const std::uint64_t* words, const PassContext& context) {
    const int n = shape.variables;
    const Plan plan({}, n, context.tuning);
    IntegerVector result(shape.batch);
    if (plan.top == 0) {
        const WorkerScratch<std::int16_t> narrow(context, shape.batch, pow2(n));
        const WorkerScratch<T> rooms(context, shape.batch, n > narrow_stages + 3 ? pow2(n) : 0);
        parallel_ranges(context.job, shape.batch, context.items_per_task(n), [&](auto first, auto last, int worker) {
            for (std::uint64_t item = first; item < last; ++item) {
                plan.start_row(words + item * table_words(n), narrow[worker]);
                result[item] = plan.largest_in_row(narrow[worker], true, rooms[worker]);
            }
        });
        return result;
    }
    const WorkerScratch<std::int16_t> parked(context, 1, pow2(n));
    IntegerVector by_row(pow2(plan.top));
    for (std::uint64_t item = 0; item < shape.batch; ++item) {
        two_passes<T>(plan, words + item * table_words(n), parked[0], pow2(plan.row),
                      n + 1 >= context.tuning.streaming_bytes, context.step(item, shape.batch),
                      [&](std::uint64_t row, std::int16_t* narrow, T* room) {
                          by_row[row] = plan.largest_in_row(narrow, row == 0, room);
                      });
        result[item] = std::ranges::max(by_row);
    }
    return result;
}

} // namespace

template <class T>
void transform_bits(const TransformSpec& spec, Shape shape, const std::uint64_t* words, T* target,
                    const PassContext& context) {
    const int n = shape.variables;
    const Plan plan(spec, n, context.tuning);
    if (plan.top == 0) {
        const WorkerScratch<std::int16_t> narrow(context, shape.batch, pow2(n));
        parallel_ranges(context.job, shape.batch, context.items_per_task(n), [&](auto first, auto last, int worker) {
            for (std::uint64_t item = first; item < last; ++item) {
                plan.start_row(words + item * table_words(n), narrow[worker]);
                plan.finish_row(narrow[worker], true, target + (item << n));
            }
        });
        return;
    }
    const bool stream = sizeof(T) << n >= pow2(context.tuning.streaming_bytes);
    const std::uint64_t row_bytes = sizeof(T) << plan.row;
    for (std::uint64_t item = 0; item < shape.batch; ++item) {
        T* spectrum = target + (item << n);
        two_passes<T>(plan, words + item * table_words(n), reinterpret_cast<std::int16_t*>(spectrum), row_bytes / 2,
                      stream, context.step(item, shape.batch),
                      [&](std::uint64_t row, const std::int16_t* narrow, T* values) {
                          plan.finish_row(narrow, row == 0, values);
                          copy_rows(values, spectrum + (row << plan.row), row_bytes, 1, 0, stream);
                      });
    }
}

template void transform_bits(const TransformSpec&, Shape, const std::uint64_t*, std::int32_t*, const PassContext&);
template void transform_bits(const TransformSpec&, Shape, const std::uint64_t*, std::int64_t*, const PassContext&);

IntegerVector linearities_of_bits(Shape shape, const std::uint64_t* words, const PassContext& context) {
    return integer_type(shape.variables) == ElementType::int32 ? linearities_as<std::int32_t>(shape, words, context)
                                                               : linearities_as<std::int64_t>(shape, words, context);
}

std::uint64_t bit_scratch_bytes(int variables, ElementType target, const Tuning& tuning, int threads) {
    const Plan plan({}, variables, tuning);
    if (plan.top == 0) {
        return host_bytes(threads * (sizeof(std::int16_t) << variables));
    }
    const std::uint64_t tiles = host_bytes(threads * (sizeof(std::int16_t) << narrow_stages)) +
                                host_bytes(threads * pow2(std::max(plan.low, 9) + plan.top - 3));
    return std::max(tiles, host_bytes(threads * (element_bytes(target) << plan.row)));
}

std::uint64_t peak_scratch_bytes(int variables, const Tuning& tuning, int threads) {
    const ElementType type = integer_type(variables);
    const std::uint64_t held = variables <= tuning.whole_variables ? threads * element_bytes(type) : 2;
    return bit_scratch_bytes(variables, type, tuning, threads) + host_bytes(held << variables);
}

} // namespace dyadic::cpu
