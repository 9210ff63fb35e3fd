#include "engine/circuit/binary_field.h"

#include "engine/core/bits.h"
#include "engine/core/limits.h"

#include <fmt/core.h>

#include <bit>

namespace dyadic {
namespace {

int degree_of(std::uint64_t polynomial) {
    return static_cast<int>(std::bit_width(polynomial)) - 1;
}

std::uint64_t remainder(std::uint64_t value, std::uint64_t modulus) {
    while (degree_of(value) >= degree_of(modulus)) {
        value ^= modulus << (degree_of(value) - degree_of(modulus));
    }
    return value;
}

std::uint64_t product(std::uint64_t a, std::uint64_t b, std::uint64_t modulus) {
    std::uint64_t sum = 0;
    for (; b != 0; b &= b - 1) {
        sum ^= a << std::countr_zero(b);
    }
    return remainder(sum, modulus);
}

int checked_degree(int degree) {
    if (degree < 1 || degree > max_field_degree) {
        throw LimitError(fmt::format("a field of degree {} is not supported", degree),
                         fmt::format("Use one from 1 to {}", max_field_degree));
    }
    return degree;
}

} // namespace

BinaryField::BinaryField(std::uint64_t modulus) : degree_(checked_degree(degree_of(modulus))) {
    for (std::uint64_t divisor = 2; 2 * degree_of(divisor) <= degree_; ++divisor) {
        if (remainder(modulus, divisor) == 0) {
            throw InputError(fmt::format("the modulus {:#x} is divisible by {:#x}", modulus, divisor),
                             "Use an irreducible polynomial");
        }
    }
    require_host_memory(3 * sizeof(Element) << degree_, "the field");
    root_ = static_cast<Element>(remainder(2, modulus));
    const std::uint64_t order = pow2(degree_) - 1;
    powers_.reserve(2 * order);
    for (std::uint64_t generator = 1; powers_.size() != order; ++generator) {
        powers_ = {1};
        for (std::uint64_t next = generator; next != 1; next = product(next, generator, modulus)) {
            powers_.push_back(static_cast<Element>(next));
        }
    }
    logarithms_.resize(order + 1);
    for (Element i = 0; i < order; ++i) {
        logarithms_[powers_[i]] = i;
        powers_.push_back(powers_[i]);
    }
    // The trace is linear, so its values on the basis make a mask.
    for (int bit = 0; bit < degree_; ++bit) {
        Element sum = 0;
        for (int i = 0; i < degree_; ++i) {
            sum ^= power(1U << bit, std::int64_t{1} << i);
        }
        trace_mask_ |= sum << bit;
    }
}

BinaryField::Element BinaryField::power(Element a, std::int64_t exponent) const {
    if (a == 0) {
        return exponent == 0 ? 1 : 0;
    }
    const auto order = static_cast<std::int64_t>(size()) - 1;
    return powers_[exponent % order * logarithms_[a] % order + order];
}

BinaryField::Element BinaryField::trace(Element a) const {
    return std::popcount(a & trace_mask_) % 2;
}

std::uint64_t conway_polynomial(int degree) {
    static constexpr std::array<std::uint32_t, max_field_degree> polynomials{
        0x3,    0x7,    0xb,    0x13,    0x25,    0x5b,    0x83,    0x11d,    0x211,    0x46f,    0x805,    0x10eb,
        0x201b, 0x40a9, 0x8035, 0x1002d, 0x20009, 0x41403, 0x80027, 0x1006f3, 0x200065, 0x401f61, 0x800021, 0x101e6a9};
    return polynomials[checked_degree(degree) - 1];
}

} // namespace dyadic
