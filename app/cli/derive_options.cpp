#include "app/cli/derive_options.h"

#include "engine/core/error.h"

#include <algorithm>

namespace dyadic::cli {

void DeriveOptions::declare(Options& options) {
    options.group("Deriving another function first, in this order");
    options.number<std::uint64_t>("--component", "MASK", "The XOR of the outputs in the mask", component_, 0,
                                  UINT64_MAX);
    for (const Connective connective : {Connective::conjunction, Connective::disjunction, Connective::exclusive_or}) {
        options.option("--" + name_of(connective), "FILE", "Combined with the function in a file",
                       [this, connective](const std::string& path) { others_[connective] = path; });
    }
    options.number<std::uint64_t>("--derivative", "A", "f(x) xor f(x xor A)", direction_, 0, UINT64_MAX);
    options.list("--restrict", "NAME=0|1", "With these variables fixed", restrictions_, std::identity());
    options.list("--permute", "NAME", "With the variables in this order, lowest bit first", order_, std::identity());
    options.flag("--complement", "NOT f", complement_);
}

bool DeriveOptions::any() const {
    return component_ || !others_.empty() || direction_ || !restrictions_.empty() || !order_.empty() || complement_;
}

Function DeriveOptions::apply_to(Function function) const {
    if (direction_) {
        function = derivative(function, *direction_);
    }
    for (const std::string& item : restrictions_) {
        if (!item.ends_with("=0") && !item.ends_with("=1")) {
            throw InputError("--restrict cannot be " + in_quotes(item), "Write it like x3=1");
        }
        function = restricted(function, variable_named(function, item.substr(0, item.size() - 2)), item.back() == '1');
    }
    if (!order_.empty()) {
        std::vector<int> places(order_.size());
        std::ranges::transform(order_, places.begin(),
                               [&](const std::string& name) { return variable_named(function, name); });
        function = permuted(function, places);
    }
    return complement_ ? complemented(std::move(function)) : std::move(function);
}

std::vector<Function> DeriveOptions::apply(std::vector<Function> outputs,
                                           const std::function<Function(const std::string&)>& load) const {
    if (std::ranges::any_of(outputs, [&](const Function& each) { return each.variables != outputs[0].variables; })) {
        throw InputError("the outputs have different variables", "Choose one (--output)");
    }
    if (component_) {
        outputs = {component_of(outputs, *component_)};
    }
    for (const auto& [connective, path] : others_) {
        const Function other = aligned(load(path), outputs[0]);
        for (Function& function : outputs) {
            function = combined(std::move(function), other, connective);
        }
    }
    for (Function& function : outputs) {
        function = apply_to(std::move(function));
        if (function.dont_cares) { // a source holds 0 there
            std::get<TruthTable>(function.values) &= ~*function.dont_cares;
        }
    }
    return outputs;
}

} // namespace dyadic::cli
