#include "engine/core/derived.h"

#include "engine/core/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>

namespace dyadic {
namespace {

std::vector<int> places(const Function& function) {
    std::vector<int> all(function.variables.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Function shifted(const Function& function, std::uint64_t offset) {
    return {.name = function.name,
            .variables = function.variables,
            .values = translated(function.table(), offset),
            .dont_cares = function.dont_cares ? std::optional(translated(*function.dont_cares, offset)) : std::nullopt};
}

} // namespace

int variable_named(const Function& function, std::string_view name) {
    const auto found = std::ranges::find(function.variables, name);
    if (found == function.variables.end()) {
        throw InputError("there is no variable " + in_quotes(name), "Use one of: " + joined(function.variables, ", "));
    }
    return static_cast<int>(found - function.variables.begin());
}

Function restricted(const Function& function, int variable, bool value) {
    std::vector<int> kept = places(function);
    std::erase(kept, variable);
    return rearranged(shifted(function, value ? pow2(variable) : 0), kept);
}

Function derivative(const Function& function, std::uint64_t direction) {
    if (direction >= function.size()) {
        throw InputError(
            fmt::format("the direction {} is too large for {} variables", direction, function.variable_count()),
            fmt::format("Use one from 0 to {}", function.size() - 1));
    }
    return combined(shifted(function, direction), function, Connective::exclusive_or);
}

Function complemented(Function function) {
    function.values = ~function.table();
    return function;
}

Function permuted(const Function& function, std::span<const int> order) {
    if (!std::ranges::is_permutation(order, places(function))) {
        throw InputError("the new order does not name every variable once",
                         "List all of: " + joined(function.variables, ", "));
    }
    return rearranged(function, order);
}

Function combined(Function first, const Function& second, Connective connective) {
    if (first.variable_count() != second.variable_count()) {
        throw InputError(
            fmt::format("the functions have {} and {} variables", first.variable_count(), second.variable_count()),
            "Combine functions of the same variables");
    }
    TruthTable table = first.table();
    std::ranges::transform(
        table.words(), second.table().words(), table.words().begin(), [&](std::uint64_t a, std::uint64_t b) {
            return connective == Connective::conjunction ? a & b
                                                         : (connective == Connective::disjunction ? a | b : a ^ b);
        });
    first.values = std::move(table);
    if (first.dont_cares && second.dont_cares) {
        *first.dont_cares |= *second.dont_cares;
    } else if (second.dont_cares) {
        first.dont_cares = second.dont_cares;
    }
    return first;
}

Function component_of(std::span<const Function> outputs, std::uint64_t mask) {
    if (std::bit_width(mask) > outputs.size()) {
        throw InputError(fmt::format("the mask {} is too large for {}", mask, counted(outputs.size(), "output")),
                         "Use a smaller one");
    }
    Function sum{.name = fmt::format("component_{:#x}", mask),
                 .variables = outputs[0].variables,
                 .inputs = outputs[0].inputs,
                 .values = TruthTable(outputs[0].variable_count())};
    for (; mask != 0; mask &= mask - 1) {
        sum = combined(std::move(sum), outputs[std::countr_zero(mask)], Connective::exclusive_or);
    }
    return sum;
}

Function aligned(Function other, const Function& model) {
    std::vector<int> order;
    order.reserve(model.variables.size());
    for (const std::string& name : model.variables) {
        order.push_back(static_cast<int>(std::ranges::find(other.variables, name) - other.variables.begin()));
    }
    return std::ranges::is_permutation(order, places(other)) ? rearranged(other, order) : std::move(other);
}

} // namespace dyadic
