#pragma once

// The vector code behind plain functions. Each set is compiled for every instruction set, and chosen at run time.
// A kernel runs on one thread over data that fits a cache; no pointer needs alignment.

#include "engine/compute/transform.h"

#include <cstdint>
#include <string>
#include <tuple>

namespace dyadic::cpu {

/// The least number of stages that the kernels take: eight of the widest vectors.
inline constexpr int least_stages = 7;
/// Stages that fit int16, starting from bits.
inline constexpr int narrow_stages = 15;

template <class T>
struct KroneckerKernels {
    /// All stages of 2^n values; `source` may be `target`. For Reed-Muller, the stages within each word too.
    void (*whole)(const T* source, T* target, int n);
    /// The stages across 2^stages rows that lie `stride` apart, on 2^width_bits columns, by way of `scratch`.
    void (*columns)(T* data, std::uint64_t stride, int stages, int width_bits, T* scratch, bool stream);
};

/// The rest of a transform from bits: stages `first` to n - 1 of `narrow`, perhaps doubled.
template <class T>
using WideningKernel = void (*)(const std::int16_t* narrow, int first, int n, bool doubled, T* target);

/// The largest magnitude among those values, undoubled. The last pass stores nothing; the others use `room`.
template <class T>
using LargestKernel = T (*)(const std::int16_t* narrow, int first, int n, T* room);

struct BitKernels {
    /// All stages of -f, or of -(NOT f), for 7 to 15 variables.
    void (*narrow)(const std::uint64_t* words, bool complement, int n, std::int16_t* target);
    std::tuple<WideningKernel<std::int32_t>, WideningKernel<std::int64_t>> widen;
    /// Of the Walsh transform.
    std::tuple<LargestKernel<std::int32_t>, LargestKernel<std::int64_t>> largest;
};

template <class T>
struct Extremes {
    T least;
    T greatest;
};

template <class T>
struct ElementKernels {
    void (*multiply)(const T* left, const T* right, T* target, std::uint64_t count);
    Extremes<T> (*extremes)(const T* values, std::uint64_t count);
    /// The first index that holds +-magnitude. There must be one.
    std::uint64_t (*find_magnitude)(const T* values, std::uint64_t count, T magnitude);
    /// The sum and the difference of each of `count` pairs of neighbours.
    void (*split_pairs)(const T* pairs, T* sums, T* differences, std::uint64_t count);
    /// Pairs of neighbours sum + factor * difference, sum - factor * difference.
    void (*join_pairs)(const T* sums, const T* differences, T factor, T* pairs, std::uint64_t count);
};

/// T is std::uint64_t for Butterfly::exclusive_or, and a type of numbers for the others.
template <class T>
[[nodiscard]] KroneckerKernels<T> kronecker_kernels(Butterfly butterfly);

/// For Butterfly::walsh and Butterfly::difference.
[[nodiscard]] BitKernels bit_kernels(Butterfly butterfly);

template <class T>
[[nodiscard]] ElementKernels<T> element_kernels();

/// Copies `rows` adjacent rows, each a multiple of 64 bytes, to places `target_stride` bytes apart.
/// With `stream` the stores go past the caches, which saves reading the target first.
void copy_rows(const void* source, void* target, std::uint64_t row_bytes, std::uint64_t rows,
               std::uint64_t target_stride, bool stream);

/// The instruction set in use, such as "AVX2".
[[nodiscard]] std::string instruction_set();

} // namespace dyadic::cpu
