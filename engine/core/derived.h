#pragma once

// Boolean functions made from others. A point is a don't-care if it depends on one.

#include "engine/core/function.h"
#include "engine/core/names.h"

namespace dyadic {

enum class Connective { conjunction, disjunction, exclusive_or };

template <>
struct Names<Connective> {
    static constexpr std::array<std::string_view, 3> list{"and", "or", "xor"};
};

/// The place of a variable. Throws InputError if there is none of that name.
[[nodiscard]] int variable_named(const Function& function, std::string_view name);

/// Without the variable, which is fixed to `value`.
[[nodiscard]] Function restricted(const Function& function, int variable, bool value);

/// x -> f(x) xor f(x xor direction)
[[nodiscard]] Function derivative(const Function& function, std::uint64_t direction);

[[nodiscard]] Function complemented(Function function);

/// Variable i of the result is variable `order[i]`. Throws InputError unless each occurs once.
[[nodiscard]] Function permuted(const Function& function, std::span<const int> order);

/// Point by point. Throws InputError if the numbers of variables differ.
[[nodiscard]] Function combined(Function first, const Function& second, Connective connective);

/// The XOR of the outputs in the mask, which all have the same variables.
[[nodiscard]] Function component_of(std::span<const Function> outputs, std::uint64_t mask);

/// `other` with its variables in the order of `model`'s, if both have the same names.
[[nodiscard]] Function aligned(Function other, const Function& model);

} // namespace dyadic
