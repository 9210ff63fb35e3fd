#include "engine/backends/cpu/reductions.h"

#include "engine/backends/cpu/kernels.h"
#include "engine/backends/host/host_backend.h"

#include <bit>

namespace dyadic::cpu {
namespace {

Extremes<std::int32_t> bit_extremes(const std::uint64_t* words, std::uint64_t first, std::uint64_t count) {
    std::uint64_t ones = 0;
    std::uint64_t zeros = 0;
    for (const std::uint64_t last = first + count; first < last && (ones == 0 || zeros == 0);) {
        const std::uint64_t length = std::min(last - first, 64 - first % 64);
        const std::uint64_t mask = ~std::uint64_t{0} >> (64 - length) << (first % 64);
        ones |= words[first / 64] & mask;
        zeros |= ~words[first / 64] & mask;
        first += length;
    }
    return {zeros != 0 ? 0 : 1, ones != 0 ? 1 : 0};
}

/// Entry k marks the places in a word whose index has at least k ones.
constexpr auto places_of_weight = [] {
    std::array<std::uint64_t, word_variables + 2> masks{};
    for (unsigned place = 0; place < 64; ++place) {
        for (int k = 0; k <= std::popcount(place); ++k) {
            masks[k] |= pow2(static_cast<int>(place));
        }
    }
    return masks;
}();

/// The peak of `count` values, of which the first has the index `first`.
template <class T>
Peak peak_of(const ElementKernels<T>& kernels, const T* values, std::uint64_t first, std::uint64_t count) {
    const auto [least, greatest] = kernels.extremes(values, count);
    const std::uint64_t index = kernels.find_magnitude(values, count, std::max<T>(-least, greatest));
    return {first + index, static_cast<std::int64_t>(values[index])};
}

/// The classes of 2^bits values. Places within a block are visited by weight, so that each sum stays in registers.
template <class T>
void classify(const T* values, int bits, WeightClass* classes) {
    constexpr int most_block_bits = 10;
    static const auto places = [] {
        std::array<std::vector<std::uint64_t>, most_block_bits + 1> by_bits;
        for (int block_bits = 0; block_bits <= most_block_bits; ++block_bits) {
            by_bits[block_bits].resize(pow2(block_bits));
            coefficients_from(Order::degree, block_bits, 0, by_bits[block_bits]);
        }
        return by_bits;
    }();
    const int block_bits = std::min(bits, most_block_bits);
    for (std::uint64_t block = 0; block < pow2(bits); block += pow2(block_bits)) {
        const std::uint64_t* place = places[block_bits].data();
        for (int ones = 0; ones <= block_bits; ++ones) {
            WeightClass& total = classes[std::popcount(block) + ones];
            Wide squares = 0;
            WeightClass part;
            auto largest = static_cast<std::uint64_t>(std::abs(total.peak.value));
            for (const std::uint64_t* end = place + binomial(block_bits, ones); place != end; ++place) {
                const auto value = static_cast<std::int64_t>(values[block + *place]);
                const auto size = static_cast<std::uint64_t>(std::abs(value));
                squares += Wide{size} * size;
                part.magnitudes += size;
                part.nonzero += size != 0 ? 1 : 0;
                if (size > largest) [[unlikely]] {
                    largest = size;
                    part.peak = {block + *place, value};
                }
            }
            total.add({static_cast<std::uint64_t>(squares), static_cast<std::uint64_t>(squares >> 64), part.magnitudes,
                       part.nonzero, part.peak});
        }
    }
}

/// Reduces each of `shape.batch` vectors: `part(item, first, count)` on pieces, then `merge` on their results.
template <class Result, class Part, class Merge>
std::vector<Result> reduce(Shape shape, const PassContext& context, const Part& part, const Merge& merge) {
    const int bits = std::min(shape.variables, context.tuning.grain);
    const std::uint64_t pieces = pow2(shape.variables - bits);
    std::vector<Result> results(shape.batch * pieces);
    parallel_ranges(context.job, results.size(), context.items_per_task(bits), [&](auto first, auto last, int) {
        for (std::uint64_t i = first; i < last; ++i) {
            results[i] = part(i / pieces, (i % pieces) << bits, pow2(bits));
        }
    });
    for (std::uint64_t item = 0; item < shape.batch; ++item) {
        results[item] = merge(std::span<const Result>(results).subspan(item * pieces, pieces));
    }
    results.resize(shape.batch);
    return results;
}

} // namespace

void extremes(BufferView source, Segments segments, BufferView target, const PassContext& context) {
    with_number_type(target.type, [&]<class T>(T) {
        const ElementKernels<T> kernels = element_kernels<T>();
        const std::uint64_t grain = divide_up(pow2(context.tuning.grain), segments.length);
        T* results = host_data<T>(target);
        parallel_ranges(context.job, segments.count, grain, [&](auto first, auto last, int) {
            for (std::uint64_t s = first; s < last; ++s) {
                const std::uint64_t start = segments.first + s * segments.length;
                const auto store = [&](auto found) {
                    results[2 * s] = found.least;
                    results[2 * s + 1] = found.greatest;
                };
                if (source.type == ElementType::bits) {
                    store(bit_extremes(host_data<std::uint64_t>(source), start, segments.length));
                } else {
                    store(kernels.extremes(host_data<T>(source) + start, segments.length));
                }
            }
        });
    });
}

std::vector<Peak> peaks(Shape shape, BufferView source, const PassContext& context) {
    return with_number_type(source.type, [&]<class T>(T) {
        const ElementKernels<T> kernels = element_kernels<T>();
        const T* values = host_data<T>(source);
        const auto part = [&](std::uint64_t item, std::uint64_t first, std::uint64_t count) {
            return peak_of(kernels, values + (item << shape.variables) + first, first, count);
        };
        return reduce<Peak>(shape, context, part, highest);
    });
}

std::vector<WeightClass> weight_classes(Shape shape, BufferView source, const PassContext& context) {
    const int bits = std::min(shape.variables, context.tuning.grain + 2);
    std::vector<WeightClass> pieces((shape.points() >> bits) * (bits + 1));
    with_number_type(source.type, [&]<class T>(T) {
        parallel_ranges(context.job, shape.points() >> bits, context.items_per_task(bits),
                        [&](auto first, auto last, int) {
                            for (std::uint64_t piece = first; piece < last; ++piece) {
                                classify(host_data<T>(source) + (piece << bits), bits, &pieces[piece * (bits + 1)]);
                            }
                        });
    });
    return join_pieces(shape, bits, std::move(pieces));
}

std::vector<std::uint32_t> histogram(BufferView source, std::int64_t least, int shift, std::uint64_t bins,
                                     const PassContext& context) {
    const std::uint64_t grain = pow2(context.tuning.grain);
    std::vector by_worker(worker_count(context.job, divide_up(source.count, grain)), std::vector<std::uint32_t>(bins));
    with_number_type(source.type, [&]<class T>(T) {
        parallel_ranges(context.job, source.count, grain, [&](auto first, auto last, int worker) {
            std::uint32_t* counts = by_worker[worker].data();
            for (const T value : std::span(host_data<T>(source) + first, last - first)) {
                ++counts[(static_cast<std::int64_t>(value) - least) >> shift];
            }
        });
    });
    for (std::size_t worker = 1; worker < by_worker.size(); ++worker) {
        std::ranges::transform(by_worker[0], by_worker[worker], by_worker[0].begin(), std::plus());
    }
    return std::move(by_worker[0]);
}

std::vector<int> degrees(Shape shape, const std::uint64_t* words, const PassContext& context) {
    const Shape in_words = shape.in_elements(ElementType::bits);
    const auto part = [&](std::uint64_t item, std::uint64_t first, std::uint64_t count) {
        int degree = -1;
        for (std::uint64_t i = first + count; i-- > first;) {
            const std::uint64_t word = words[(item << in_words.variables) + i];
            const int above = word == 0 ? 0 : std::popcount(i);
            while ((word & places_of_weight[std::clamp(degree + 1 - above, 0, word_variables + 1)]) != 0) {
                ++degree;
            }
        }
        return degree;
    };
    return reduce<int>(in_words, context, part, [](std::span<const int> found) { return std::ranges::max(found); });
}

void evaluate(BufferView coefficients, BufferView points, BufferView target, const PassContext& context) {
    // The sign of a term is that of its block times that of its place in the block. So add up the blocks with their
    // signs, in loops that vectorise, and give the places their signs once.
    constexpr std::uint64_t most_places = 256;
    const std::uint64_t places = std::min(most_places, coefficients.count);
    const std::uint64_t grain = divide_up(pow2(context.tuning.grain), coefficients.count);
    with_number_type(target.type, [&]<class T>(T) {
        const T* terms = host_data<T>(coefficients);
        parallel_ranges(context.job, points.count, grain, [&](auto first, auto last, int) {
            std::array<T, most_places> sums;
            for (std::uint64_t i = first; i < last; ++i) {
                const std::uint64_t x = host_data<std::uint64_t>(points)[i];
                std::copy_n(terms, places, sums.begin());
                for (std::uint64_t a = places; a < coefficients.count; a += places) {
                    if (std::popcount(a & x) % 2 == 0) {
                        std::transform(sums.begin(), sums.end(), terms + a, sums.begin(), std::plus());
                    } else {
                        std::transform(sums.begin(), sums.end(), terms + a, sums.begin(), std::minus());
                    }
                }
                for (std::uint64_t half = places / 2; half > 0; half /= 2) {
                    for (std::uint64_t a = 0; a < half; ++a) {
                        sums[a] += (x & half) == 0 ? sums[a + half] : -sums[a + half];
                    }
                }
                host_data<T>(target)[i] = sums[0];
            }
        });
    });
}

} // namespace dyadic::cpu
