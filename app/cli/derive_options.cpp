#include "app/cli/derive_options.h"

#include "engine/core/error.h"

namespace dyadic::cli {
namespace {

std::pair<std::string, bool> parse_restriction(const std::string& item) {
    if (!item.ends_with("=0") && !item.ends_with("=1")) {
        throw InputError("--restrict cannot be " + in_quotes(item), "Write it like x3=1");
    }
    return {item.substr(0, item.size() - 2), item.back() == '1'};
}

} // namespace

void DeriveOptions::declare(Options& options) {
    options.choice<Matching>("--match", "How a second function's variables meet these (default: by name, if they can)",
                             derivation_.matching);
    options.group("Deriving another function first, in this order");
    options.number<std::uint64_t>("--component", "MASK", "The XOR of the outputs in the mask", derivation_.component, 0,
                                  UINT64_MAX);
    for (const Connective connective : {Connective::conjunction, Connective::disjunction, Connective::exclusive_or}) {
        options.option("--" + name_of(connective), "FILE", "Combined with the function in a file",
                       [this, connective](const std::string& path) { others_[connective] = path; });
    }
    options.number<std::uint64_t>("--derivative", "A", "f(x) xor f(x xor A)", derivation_.direction, 0, UINT64_MAX);
    options.list("--restrict", "NAME=0|1", "With these variables fixed", derivation_.restrictions, parse_restriction);
    options.list("--permute", "NAME", "With the variables in this order, lowest bit first", derivation_.order,
                 std::identity());
    options.flag("--complement", "NOT f", derivation_.complements);
}

Derivation DeriveOptions::derivation(const std::function<SourceOutput(const std::string&)>& load) const {
    Derivation whole = derivation_;
    for (const auto& [connective, path] : others_) {
        whole.operands.emplace_back(connective, load(path));
    }
    return whole;
}

} // namespace dyadic::cli
