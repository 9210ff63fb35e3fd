#pragma once

// The transforms as textbooks give them: one pass for each stage, one butterfly at a time.

#include "engine/compute/transform_matrix.h"
#include "engine/core/job.h"

#include <algorithm>
#include <cstdint>

namespace dyadic::textbook {

template <class T>
void unpack(const std::uint64_t* words, std::uint64_t count, Encoding encoding, T* values) {
    const int zero = encoding == Encoding::plus_minus ? 1 : 0;
    const int change = encoding == Encoding::plus_minus ? -2 : 1;
    for (std::uint64_t x = 0; x < count; ++x) {
        const int value = zero + change * static_cast<int>(bit_at(words, x));
        values[x] = static_cast<T>(value);
    }
}

template <class T>
std::uint64_t pack_parities(const T* values, std::uint64_t count) {
    std::uint64_t word = 0;
    for (std::uint64_t x = 0; x < count; ++x) {
        word |= static_cast<std::uint64_t>(static_cast<std::int64_t>(values[x]) & 1) << x;
    }
    return word;
}

/// The pairs `first` to `last` - 1 of one stage with any kernel. Words take Reed-Muller's.
template <class T>
void stage(const StageKernel& kernel, int bit, T* values, std::uint64_t first, std::uint64_t last) {
    for (std::uint64_t pair = first; pair < last; ++pair) {
        T* low = values + 2 * pair - (pair & (pow2(bit) - 1));
        const T x = *low;
        const T y = low[pow2(bit)];
        if constexpr (std::is_unsigned_v<T>) {
            low[pow2(bit)] = x ^ y;
        } else {
            *low = static_cast<T>(kernel.a) * x + static_cast<T>(kernel.b) * y;
            low[pow2(bit)] = static_cast<T>(kernel.c) * x + static_cast<T>(kernel.d) * y;
        }
    }
}

template <Butterfly Kind, class T>
constexpr void butterfly(T& a, T& b) {
    if constexpr (Kind == Butterfly::walsh) {
        const T sum = a + b;
        b = a - b;
        a = sum;
    } else if constexpr (Kind == Butterfly::difference) {
        b -= a;
    } else if constexpr (Kind == Butterfly::sum) {
        b += a;
    } else {
        b ^= a;
    }
}

template <Butterfly Kind, class T>
void kronecker(T* values, int variables, const JobContext& job) {
    for (int stage = 0; stage < variables; ++stage) {
        const std::uint64_t half = pow2(stage);
        for (std::uint64_t block = 0; block < pow2(variables); block += 2 * half) {
            for (std::uint64_t i = block; i < block + half; ++i) {
                butterfly<Kind>(values[i], values[i + half]);
            }
        }
        job.report((stage + 1.0) / variables);
    }
}

/// Sums of neighbours move to the front, and their differences behind them; then the front half again.
template <class T>
void haar(T* values, int variables, T* scratch, const JobContext& job) {
    for (std::uint64_t half = pow2(variables) / 2; half > 0; half /= 2) {
        for (std::uint64_t q = 0; q < half; ++q) {
            scratch[q] = values[2 * q] + values[2 * q + 1];
            scratch[half + q] = values[2 * q] - values[2 * q + 1];
        }
        std::copy_n(scratch, 2 * half, values);
        job.check();
    }
}

/// 2^n times the inverse: level j adds and subtracts 2^j times its details.
template <class T>
void inverse_haar(T* values, int variables, T* scratch, const JobContext& job) {
    for (std::uint64_t half = 1; half < pow2(variables); half *= 2) {
        for (std::uint64_t q = 0; q < half; ++q) {
            const T detail = static_cast<T>(half) * values[half + q];
            scratch[2 * q] = values[q] + detail;
            scratch[2 * q + 1] = values[q] - detail;
        }
        std::copy_n(scratch, 2 * half, values);
        job.check();
    }
}

/// Any transform of numbers, in place. Haar needs `scratch` as large as `values`.
template <class T>
void transform(const TransformSpec& spec, T* values, int variables, T* scratch, const JobContext& job) {
    if (spec.kind == Transform::haar) {
        (spec.inverse ? inverse_haar<T> : haar<T>)(values, variables, scratch, job);
    } else if (spec.kind == Transform::walsh) {
        kronecker<Butterfly::walsh>(values, variables, job);
    } else if (spec.inverse) {
        kronecker<Butterfly::sum>(values, variables, job);
    } else {
        kronecker<Butterfly::difference>(values, variables, job);
    }
}

inline void reed_muller(const std::uint64_t* source, std::uint64_t* target, int variables, const JobContext& job) {
    for (std::uint64_t i = 0; i < table_words(variables); ++i) {
        target[i] = reed_muller_word(source[i], variables);
    }
    kronecker<Butterfly::exclusive_or>(target, std::max(0, variables - word_variables), job);
}

} // namespace dyadic::textbook
