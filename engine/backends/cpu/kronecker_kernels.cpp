// Walsh, arithmetic and Reed-Muller stages on vectors of one type.

#include "engine/backends/cpu/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/backends/cpu/kronecker_kernels.cpp"
#include <hwy/foreach_target.h>

#include "engine/backends/cpu/radix_pass-inl.h"

HWY_BEFORE_NAMESPACE();
namespace dyadic::cpu::HWY_NAMESPACE {
namespace {

#if HWY_TARGET != HWY_SCALAR
/// Exchanges neighbouring groups of `Bytes` bytes.
template <std::size_t Bytes, class D>
HWY_INLINE hn::Vec<D> swap_neighbours(D d, hn::Vec<D> v) {
    const hn::Repartition<std::uint32_t, D> words;
    if constexpr (Bytes == 4) {
        return hn::BitCast(d, hn::Shuffle2301(hn::BitCast(words, v)));
    } else if constexpr (Bytes == 8) {
        return hn::BitCast(d, hn::Shuffle1032(hn::BitCast(words, v)));
    } else if constexpr (Bytes == 16) {
        return hn::SwapAdjacentBlocks(v);
    } else {
        return hn::ConcatLowerUpper(d, v, v);
    }
}

/// `low` in the even groups of `Bytes` bytes, and `high` in the odd ones.
template <std::size_t Bytes, class D>
HWY_INLINE hn::Vec<D> alternate(D d, hn::Vec<D> low, hn::Vec<D> high) {
    if constexpr (Bytes <= 8) {
        const hn::Repartition<hwy::UnsignedFromSize<Bytes>, D> groups;
        return hn::BitCast(d, hn::OddEven(hn::BitCast(groups, high), hn::BitCast(groups, low)));
    } else if constexpr (Bytes == 16) {
        return hn::OddEvenBlocks(high, low);
    } else {
        return hn::ConcatUpperLower(d, high, low);
    }
}

/// The stages between the lanes of one vector, from groups of `Bytes` bytes upwards.
template <Butterfly Kind, std::size_t Bytes, class D>
HWY_INLINE hn::Vec<D> lane_stages(D d, hn::Vec<D> v) {
    if constexpr (Bytes < sizeof(v) && Kind == Butterfly::walsh && std::is_floating_point_v<hn::TFromD<D>>) {
        const auto signs = alternate<Bytes>(d, hn::Set(d, 1), hn::Set(d, -1));
        return lane_stages<Kind, 2 * Bytes>(d, hn::MulAdd(v, signs, swap_neighbours<Bytes>(d, v)));
    } else if constexpr (Bytes < sizeof(v)) {
        // An even group sees its pair as (v, partner), and an odd one as (partner, v).
        auto even_first = v;
        auto even_second = swap_neighbours<Bytes>(d, v);
        auto odd_first = even_second;
        auto odd_second = v;
        butterfly<Kind>(even_first, even_second);
        butterfly<Kind>(odd_first, odd_second);
        return lane_stages<Kind, 2 * Bytes>(d, alternate<Bytes>(d, even_first, odd_second));
    } else {
        return v;
    }
}
#endif

/// Loads a vector and runs the stages that lie within it.
template <Butterfly Kind>
struct LaneLoad {
    template <class D, class T>
    HWY_INLINE hn::Vec<D> operator()(D d, const T* address) const {
        auto v = hn::LoadU(d, address);
        if constexpr (Kind == Butterfly::exclusive_or) {
            v = word_stages<0>(d, v);
        }
#if HWY_TARGET != HWY_SCALAR
        v = lane_stages<Kind, sizeof(T)>(d, v);
#endif
        return v;
    }

    template <int Variable, class D>
    static HWY_INLINE hn::Vec<D> word_stages(D d, hn::Vec<D> v) {
        if constexpr (Variable < word_variables) {
            const auto moved = hn::And(hn::ShiftLeft<1 << Variable>(v), hn::Set(d, variable_masks[Variable]));
            return word_stages<Variable + 1>(d, hn::Xor(v, moved));
        } else {
            return v;
        }
    }
};

template <Butterfly Kind, class T>
struct ContiguousLeaf {
    const T* source;
    T* target;

    int operator()(std::size_t offset, int n) const {
        constexpr std::size_t lanes = pow2(lane_bits<T>);
        constexpr std::size_t group = lanes << pass_stages;
        for (std::size_t i = offset; i < offset + pow2(n); i += group) {
            prefetch_ahead(source + i, group * sizeof(T));
            radix_rows<Kind, pass_stages>(source + i, lanes, target + i, lanes, lanes, LaneLoad<Kind>());
        }
        return lane_bits<T> + pass_stages;
    }
};

template <Butterfly Kind, class T>
void whole(const T* source, T* target, int n) {
    depth_first<Kind>(target, 0, least_stages, n, ContiguousLeaf<Kind, T>{source, target});
}

/// Packs rows that lie far apart, where they would evict one another, and runs their first stages on the way.
template <Butterfly Kind, class T>
struct GatheringLeaf {
    const T* source;
    std::size_t stride;
    int width_bits;
    T* target;

    int operator()(std::size_t offset, int n) const {
        const std::size_t width = pow2(width_bits);
        for (std::size_t i = offset; i < offset + pow2(n); i += width << pass_stages) {
            radix_rows<Kind, pass_stages>(source + (i >> width_bits) * stride, stride, target + i, width, width,
                                          PlainLoad());
        }
        return width_bits + pass_stages;
    }
};

template <Butterfly Kind, class T>
void gather(Rows<const T> source, int stages, int width_bits, T* target) {
    depth_first<Kind>(target, 0, width_bits + pass_stages, width_bits + stages,
                      GatheringLeaf<Kind, T>{source.first, source.stride, width_bits, target});
}

template <Butterfly Kind, class T>
constexpr KroneckerKernels<T> kernels_of{whole<Kind, T>, gather<Kind, T>, join<Kind, T, T, PlainLoad>};

template <class T>
KroneckerKernels<T> number_kernels(Butterfly kind) {
    if (kind == Butterfly::walsh) {
        return kernels_of<Butterfly::walsh, T>;
    }
    return kind == Butterfly::sum ? kernels_of<Butterfly::sum, T> : kernels_of<Butterfly::difference, T>;
}

} // namespace

auto all_kronecker_kernels(Butterfly kind) {
    return std::tuple(number_kernels<std::int32_t>(kind), number_kernels<std::int64_t>(kind),
                      number_kernels<double>(kind), kernels_of<Butterfly::exclusive_or, std::uint64_t>);
}

} // namespace dyadic::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyadic::cpu {

HWY_EXPORT(all_kronecker_kernels);

template <class T>
KroneckerKernels<T> kronecker_kernels(Butterfly butterfly) {
    return std::get<KroneckerKernels<T>>(HWY_DYNAMIC_DISPATCH(all_kronecker_kernels)(butterfly));
}

template KroneckerKernels<std::int32_t> kronecker_kernels(Butterfly);
template KroneckerKernels<std::int64_t> kronecker_kernels(Butterfly);
template KroneckerKernels<double> kronecker_kernels(Butterfly);
template KroneckerKernels<std::uint64_t> kronecker_kernels(Butterfly);

} // namespace dyadic::cpu
#endif
