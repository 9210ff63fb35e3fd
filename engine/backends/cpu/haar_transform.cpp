// One pass over memory: each block gives its details, which go straight to their places, and one sum. The coarse
// coefficients at the front of the spectrum are the Haar transform of those sums.

#include "engine/backends/cpu/haar_transform.h"

#include "engine/backends/cpu/kernels.h"
#include "engine/backends/reference/textbook.h"

#include <cstring>

namespace dyadic::cpu {
namespace {

/// Two halves of a block's room, which its levels read and write in turn.
template <class T>
struct PingPong {
    T* front;
    T* back;

    T* next() {
        std::swap(front, back);
        return front;
    }
};

/// Runs `levels` levels of block `block`, out of `blocks`, and returns its sum.
template <class T>
T analyse_block(const ElementKernels<T>& kernels, const T* values, int levels, std::uint64_t block,
                std::uint64_t blocks, T* spectrum, PingPong<T> room) {
    for (int level = levels - 1; level >= 0; --level) {
        T* sums = room.next();
        kernels.split_pairs(values, sums, spectrum + ((blocks + block) << level), pow2(level));
        values = sums;
    }
    return values[0];
}

/// Calls `body(block, blocks, bits, room)` for every block of 2^bits values.
template <class T, class Body>
void for_blocks(int variables, const PassContext& context, const Body& body) {
    const int bits = std::min(variables, context.tuning.haar_block);
    const std::uint64_t blocks = pow2(variables - bits);
    const WorkerScratch<T> scratch(context, blocks, pow2(bits));
    parallel_ranges(context.job, blocks, context.items_per_task(bits), [&](auto first, auto last, int worker) {
        for (std::uint64_t block = first; block < last; ++block) {
            body(block, blocks, bits, PingPong<T>{scratch[worker], scratch[worker] + pow2(bits - 1)});
        }
    });
}

int coarse_variables(int variables, const Tuning& tuning) {
    return std::max(0, variables - tuning.haar_block);
}

template <class T>
void transform_coarse(bool inverse, int variables, T* values, const PassContext& context) {
    const int coarse = coarse_variables(variables, context.tuning);
    const WorkerScratch<T> scratch(context, 1, pow2(coarse));
    textbook::transform({.kind = Transform::haar, .inverse = inverse}, values, coarse, scratch[0], JobContext());
}

/// The Haar spectrum of every table of three variables.
template <class T>
const auto& byte_spectra(Encoding encoding) {
    static const auto spectra = [] {
        std::array<std::array<std::array<T, 8>, 256>, 2> all{};
        for (const Encoding each : {Encoding::plus_minus, Encoding::zero_one}) {
            for (std::uint64_t byte = 0; byte < 256; ++byte) {
                std::array<T, 8> scratch{};
                T* values = all[static_cast<std::size_t>(each)][byte].data();
                textbook::unpack(&byte, 8, each, values);
                textbook::haar(values, 3, scratch.data(), JobContext());
            }
        }
        return all;
    }();
    return spectra[static_cast<std::size_t>(encoding)];
}

} // namespace

template <class T>
void haar_of_bits(Encoding encoding, int variables, const std::uint64_t* words, T* target, const PassContext& context) {
    const ElementKernels<T> kernels = element_kernels<T>();
    const auto& spectra = byte_spectra<T>(encoding);
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(words);
    const std::uint64_t eighth = pow2(variables - 3);
    for_blocks<T>(variables, context, [&](std::uint64_t block, std::uint64_t blocks, int bits, PingPong<T> room) {
        const std::uint64_t count = pow2(bits - 3);
        const std::uint64_t first = block * count;
        const std::uint8_t* from = bytes + first;
        T* sums = room.next();
        T* coarse = target + (eighth + first);
        T* middle = target + 2 * (eighth + first);
        T* fine = target + 4 * (eighth + first);
        const auto* table = spectra.data();
        for (std::uint64_t i = 0; i < count; ++i) {
            const T* spectrum = table[from[i]].data();
            sums[i] = spectrum[0];
            coarse[i] = spectrum[1];
            std::memcpy(middle + 2 * i, spectrum + 2, 2 * sizeof(T));
            std::memcpy(fine + 4 * i, spectrum + 4, 4 * sizeof(T));
        }
        target[block] = analyse_block(kernels, sums, bits - 3, block, blocks, target, room);
    });
    transform_coarse(false, variables, target, context);
}

template <class T>
void haar_of_vector(int variables, const T* source, T* target, const PassContext& context) {
    const ElementKernels<T> kernels = element_kernels<T>();
    for_blocks<T>(variables, context, [&](std::uint64_t block, std::uint64_t blocks, int bits, PingPong<T> room) {
        target[block] = analyse_block(kernels, source + (block << bits), bits, block, blocks, target, room);
    });
    transform_coarse(false, variables, target, context);
}

template <class T>
void inverse_haar(int variables, const T* source, T* target, const PassContext& context) {
    const ElementKernels<T> kernels = element_kernels<T>();
    const std::uint64_t coarse_count = pow2(coarse_variables(variables, context.tuning));
    const WorkerScratch<T> coarse(context, 1, coarse_count);
    std::copy_n(source, coarse_count, coarse[0]);
    transform_coarse(true, variables, coarse[0], context);
    for_blocks<T>(variables, context, [&](std::uint64_t block, std::uint64_t blocks, int bits, PingPong<T> room) {
        const T* sums = coarse[0] + block;
        for (int level = 0; level < bits; ++level) {
            T* pairs = level == bits - 1 ? target + (block << bits) : room.next();
            kernels.join_pairs(sums, source + ((blocks + block) << level), static_cast<T>(blocks << level), pairs,
                               pow2(level));
            sums = pairs;
        }
    });
}

template void haar_of_bits(Encoding, int, const std::uint64_t*, std::int32_t*, const PassContext&);
template void haar_of_bits(Encoding, int, const std::uint64_t*, std::int64_t*, const PassContext&);
template void haar_of_vector(int, const std::int32_t*, std::int32_t*, const PassContext&);
template void haar_of_vector(int, const std::int64_t*, std::int64_t*, const PassContext&);
template void haar_of_vector(int, const double*, double*, const PassContext&);
template void inverse_haar(int, const std::int32_t*, std::int32_t*, const PassContext&);
template void inverse_haar(int, const std::int64_t*, std::int64_t*, const PassContext&);
template void inverse_haar(int, const double*, double*, const PassContext&);

std::uint64_t haar_scratch_bytes(int variables, ElementType type, const Tuning& tuning, int threads) {
    return host_bytes(threads * (element_bytes(type) << tuning.haar_block)) +
           2 * host_bytes(element_bytes(type) << std::max(6, coarse_variables(variables, tuning)));
}

} // namespace dyadic::cpu
