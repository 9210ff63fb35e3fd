#pragma once

#include <cstdint>
#include <vector>

namespace dyadic {

/// Its tables of logarithms then take 192 MiB.
inline constexpr int max_field_degree = 24;

/// GF(2^n) as polynomials modulo an irreducible one. Bit i of an element, or of the modulus, is the coefficient of x^i,
/// so inversion modulo x^3 + x + 1 (0xb) is the table 0 1 5 6 7 2 3 4.
class BinaryField {
public:
    using Element = std::uint32_t;

    /// Throws InputError unless the modulus is irreducible, and of a degree from 1 to `max_field_degree`.
    explicit BinaryField(std::uint64_t modulus);

    int degree() const { return degree_; }
    std::uint64_t size() const { return logarithms_.size(); }
    /// The class of the polynomial x.
    Element root() const { return root_; }

    Element multiply(Element a, Element b) const {
        return a == 0 || b == 0 ? 0 : powers_[logarithms_[a] + logarithms_[b]];
    }
    /// 0 stays 0 under every exponent but 0, so that x^-1 is the usual inversion map.
    Element power(Element a, std::int64_t exponent) const;
    /// The absolute trace a + a^2 + a^4 + ..., which is 0 or 1.
    Element trace(Element a) const;

private:
    int degree_;
    Element root_ = 0;
    Element trace_mask_ = 0;
    std::vector<Element> powers_; // of a generator, twice over, so that a sum of two logarithms is in range
    std::vector<Element> logarithms_;
};

/// The Conway polynomial of a degree from 1 to `max_field_degree`, which SageMath, GAP and Magma use by default.
[[nodiscard]] std::uint64_t conway_polynomial(int degree);

} // namespace dyadic
