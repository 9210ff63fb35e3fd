#include "engine/compute/order.h"

#include "engine/core/bits.h"

#include <bit>

namespace dyadic {
namespace {

constexpr auto pascal_triangle = [] {
    std::array<std::array<std::uint64_t, 65>, 64> rows{};
    for (std::size_t n = 0; n < rows.size(); ++n) {
        rows[n][0] = 1;
        for (std::size_t k = 1; k <= n; ++k) {
            rows[n][k] = rows[n - 1][k - 1] + rows[n - 1][k];
        }
    }
    return rows;
}();

/// Within one weight, a mask's rank is its value in the combinatorial number system.
std::uint64_t mask_by_degree(int variables, std::uint64_t rank) {
    int ones = 0;
    for (; rank >= binomial(variables, ones); ++ones) {
        rank -= binomial(variables, ones);
    }
    std::uint64_t mask = 0;
    for (int bit = variables - 1; ones > 0; --bit) {
        if (rank >= binomial(bit, ones)) {
            rank -= binomial(bit, ones--);
            mask |= pow2(bit);
        }
    }
    return mask;
}

/// The next larger mask of the same weight, or the least one of the next weight.
std::uint64_t next_by_degree(int variables, std::uint64_t mask) {
    const std::uint64_t carried = mask + (mask & (0 - mask));
    if (mask == 0 || carried >= pow2(variables)) {
        return pow2(std::popcount(mask) + 1) - 1;
    }
    return carried | ((mask ^ carried) >> (std::countr_zero(mask) + 2));
}

} // namespace

std::uint64_t binomial(int n, int k) {
    return pascal_triangle[n][k];
}

std::uint64_t coefficient_at(Order order, int variables, std::uint64_t position) {
    switch (order) {
    case Order::paley:
        return reverse_bits(position, variables);
    case Order::sequency:
        return reverse_bits(position ^ (position >> 1), variables);
    case Order::degree:
        return mask_by_degree(variables, position);
    case Order::natural:
        break;
    }
    return position;
}

std::uint64_t position_of(Order order, int variables, std::uint64_t index) {
    if (order == Order::degree) {
        std::uint64_t rank = 0;
        for (int ones = 1; index != 0; index &= index - 1, ++ones) {
            rank += binomial(variables, ones - 1) + binomial(std::countr_zero(index), ones);
        }
        return rank;
    }
    std::uint64_t position = order == Order::natural ? index : reverse_bits(index, variables);
    for (int shift = 1; order == Order::sequency && shift < variables; shift *= 2) {
        position ^= position >> shift; // undoes the Gray code
    }
    return position;
}

void coefficients_from(Order order, int variables, std::uint64_t first, std::span<std::uint64_t> indices) {
    for (std::size_t i = 0; i < indices.size(); ++i) {
        indices[i] = order == Order::degree && i > 0 ? next_by_degree(variables, indices[i - 1])
                                                     : coefficient_at(order, variables, first + i);
    }
}

} // namespace dyadic
