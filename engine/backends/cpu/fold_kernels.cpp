// Adds up the blocks of a packed table, a bit plane at a time. The carry-save adders handle whole words, so their cost
// is about five operations for each word of the table.

#include "engine/backends/cpu/kernels.h"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/backends/cpu/fold_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace dyadic::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Long enough for the prefetcher to follow each block, and short enough for the planes to stay in the first cache.
constexpr std::uint64_t run_words = 256;
using Plane = std::array<std::uint64_t, run_words + cache_line / 8>;

void add_carry_save(std::uint64_t* HWY_RESTRICT sum, const std::uint64_t* first, std::uint64_t first_flip,
                    const std::uint64_t* second, std::uint64_t second_flip, std::uint64_t* HWY_RESTRICT carry,
                    std::uint64_t words) {
    for (std::uint64_t i = 0; i < words; ++i) {
        const std::uint64_t a = first[i] ^ first_flip;
        const std::uint64_t either = a ^ second[i] ^ second_flip;
        carry[i] = (a & ~either) | (sum[i] & either);
        sum[i] ^= either;
    }
}

/// Plane k gets bit k of the number of blocks whose signed value is -1.
void count_ones(const Fold& fold, std::uint64_t first_word, std::uint64_t words, Plane* planes) {
    std::array<std::array<Plane, 2>, max_folded_variables + 1> carries; // pairs that wait for each plane
    const auto block = [&](std::uint64_t index) { return fold.blocks[index] + first_word; };
    const auto flip = [&](std::uint64_t index) -> std::uint64_t { return 0 - (std::popcount(index & fold.mask) & 1); };
    if (fold.variables == 0) {
        std::copy_n(block(0), words, planes[0].data());
        return;
    }
    std::fill_n(planes, fold.variables, Plane{});
    for (std::uint64_t index = 0; index < pow2(fold.variables); index += 2) {
        for (std::uint64_t word = 0; index + 2 < pow2(fold.variables) && word < words; word += cache_line / 8) {
            __builtin_prefetch(block(index + 2) + word);
            __builtin_prefetch(block(index + 3) + word);
        }
        add_carry_save(planes[0].data(), block(index), flip(index), block(index + 1), flip(index + 1),
                       carries[1][(index >> 1) & 1].data(), words);
        for (int k = 1; ((index >> k) & 1) != 0; ++k) {
            add_carry_save(planes[k].data(), carries[k][0].data(), 0, carries[k][1].data(), 0,
                           carries[k + 1][(index >> (k + 1)) & 1].data(), words);
        }
    }
    planes[fold.variables] = carries[fold.variables][0];
}

template <class T>
void fold_words(const Fold& fold, std::uint64_t first_word, std::uint64_t words, T* target) {
    constexpr std::uint64_t places = 16;
    static constexpr std::array<std::uint16_t, places> place_masks{1,   2,   4,    8,    16,   32,   64,    128,
                                                                   256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    const hn::CappedTag<std::uint16_t, places> d;
    std::array<Plane, max_folded_variables + 1> planes;
    std::array<std::uint16_t, 64> ones;
    const int blocks = 1 << fold.variables;
    for (std::uint64_t start = 0; start < words; start += run_words) {
        const std::uint64_t length = std::min(run_words, words - start);
        count_ones(fold, first_word + start, length, planes.data());
        for (std::uint64_t word = 0; word < length; ++word) {
            for (std::uint64_t place = 0; place < 64; place += hn::Lanes(d)) {
                const auto masks = hn::LoadU(d, place_masks.data() + place % places);
                auto count = hn::Zero(d);
                for (int k = fold.variables; k >= 0; --k) {
                    std::uint16_t bits = 0;
                    std::memcpy(&bits, reinterpret_cast<const char*>(&planes[k][word]) + place / places * 2, 2);
                    count = hn::Sub(hn::Add(count, count), hn::VecFromMask(d, hn::TestBit(hn::Set(d, bits), masks)));
                }
                hn::StoreU(count, d, ones.data() + place);
            }
            std::transform(ones.begin(), ones.end(), target + 64 * (start + word),
                           [blocks](int count) { return blocks - 2 * count; });
        }
    }
}

auto all_fold_kernels() {
    return std::tuple(&fold_words<std::int32_t>, &fold_words<std::int64_t>);
}

} // namespace
} // namespace dyadic::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyadic::cpu {

HWY_EXPORT(all_fold_kernels);

template <class T>
FoldKernel<T> fold_kernel() {
    return std::get<FoldKernel<T>>(HWY_DYNAMIC_DISPATCH(all_fold_kernels)());
}

template FoldKernel<std::int32_t> fold_kernel();
template FoldKernel<std::int64_t> fold_kernel();

} // namespace dyadic::cpu
#endif
