#pragma once

#include "engine/core/names.h"

#include <cstdint>
#include <span>

namespace dyadic {

/// The coefficients that the positions 0 to 7 show, for three variables.
enum class Order {
    natural,  ///< 0 1 2 3 4 5 6 7
    paley,    ///< 0 4 2 6 1 5 3 7: the position's bits reversed
    sequency, ///< 0 4 6 2 3 7 5 1: its Gray code reversed, which sorts by sign changes
    degree,   ///< 0 1 2 4 3 5 6 7: by the number of variables, then by value
};

template <>
struct Names<Order> {
    static constexpr std::string_view what = "order";
    static constexpr std::array<std::string_view, 4> list{"natural", "paley", "sequency", "degree"};
};

/// The natural index of the coefficient at a position.
[[nodiscard]] std::uint64_t coefficient_at(Order order, int variables, std::uint64_t position);

/// The position that shows a coefficient.
[[nodiscard]] std::uint64_t position_of(Order order, int variables, std::uint64_t index);

/// The natural indices for consecutive positions from `first`, at a constant cost for each.
void coefficients_from(Order order, int variables, std::uint64_t first, std::span<std::uint64_t> indices);

/// n choose k, for n up to 63.
[[nodiscard]] std::uint64_t binomial(int n, int k);

} // namespace dyadic
