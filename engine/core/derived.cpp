#include "engine/core/derived.h"

#include "engine/core/error.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace dyadic {
namespace {

/// The points that have the value for certain.
TruthTable certainly(bool value, const Function& function) {
    TruthTable points = value ? function.table() : ~function.table();
    return function.dont_cares ? std::move(points) & ~*function.dont_cares : points;
}

Function shifted(const Function& function, std::uint64_t offset) {
    return {.name = function.name,
            .variables = function.variables,
            .inputs = function.inputs,
            .values = translated(function.table(), offset),
            .dont_cares = function.dont_cares ? std::optional(translated(*function.dont_cares, offset)) : std::nullopt,
            .notes = function.notes};
}

} // namespace

Function restricted(const Function& function, int variable, bool value) {
    std::vector<int> kept(function.variables.size());
    std::iota(kept.begin(), kept.end(), 0);
    std::erase(kept, variable);
    return rearranged(shifted(function, value ? pow2(variable) : 0), kept);
}

Function derivative(const Function& function, std::uint64_t direction) {
    if (direction >= function.size()) {
        throw InputError(
            fmt::format("the direction {} is too large for {} variables", direction, function.variable_count()),
            fmt::format("Use one from 0 to {}", function.size() - 1));
    }
    Function result = combined(shifted(function, direction), function, Connective::exclusive_or);
    if (direction == 0) { // each don't-care meets itself
        result.dont_cares.reset();
    }
    return result;
}

Function complemented(Function function) {
    function.values = certainly(false, function);
    return function;
}

Function combined(Function first, const Function& second, Connective connective) {
    std::optional<TruthTable> open = first.dont_cares ? first.dont_cares : second.dont_cares;
    if (open && second.dont_cares) {
        *open |= *second.dont_cares;
    }
    if (open && connective != Connective::exclusive_or) {
        const bool deciding = connective == Connective::disjunction;
        *open &= ~certainly(deciding, first);
        *open &= ~certainly(deciding, second);
    }
    TruthTable table = first.table();
    if (connective == Connective::conjunction) {
        table &= second.table();
    } else if (connective == Connective::disjunction) {
        table |= second.table();
    } else {
        table ^= second.table();
    }
    first.values = open ? std::move(table) & ~*open : std::move(table);
    first.dont_cares = open && weight(*open) != 0 ? std::move(open) : std::nullopt;
    return first;
}

Function component_of(std::span<const Function> outputs, std::uint64_t mask) {
    if (std::bit_width(mask) > outputs.size()) {
        throw InputError(fmt::format("the mask {} is too large for {}", mask, counted(outputs.size(), "output")),
                         "Use a smaller one");
    }
    std::map<int, std::string> variables; // by input
    for (std::uint64_t rest = mask == 0 ? 1 : mask; rest != 0; rest &= rest - 1) {
        const Function& output = outputs[std::countr_zero(rest)];
        for (std::size_t i = 0; i < output.inputs.size(); ++i) {
            variables.emplace(output.inputs[i], output.variables[i]);
        }
    }
    Function sum{.name = fmt::format("component_{:#x}", mask),
                 .values = TruthTable(static_cast<int>(variables.size()))};
    for (const auto& [input, name] : variables) {
        sum.inputs.push_back(input);
        sum.variables.push_back(name);
    }
    for (; mask != 0; mask &= mask - 1) {
        const Function term = spread(outputs[std::countr_zero(mask)], sum.inputs);
        sum = combined(std::move(sum), term, Connective::exclusive_or);
    }
    return sum;
}

} // namespace dyadic
