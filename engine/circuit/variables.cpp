#include "engine/circuit/variables.h"

#include "engine/core/error.h"

#include <algorithm>
#include <set>

namespace dyadic {
namespace {

Signature renamed(Signature signature, const std::vector<Variable>& variables) {
    const std::size_t count = signature.inputs.size();
    signature.inputs.resize(variables.size());
    std::ranges::transform(variables, signature.inputs.begin(), &Variable::name);
    signature.spells_inputs = signature.spells_inputs || signature.inputs.size() != count;
    return signature;
}

class RelabelledSource final : public Source {
public:
    RelabelledSource(SourcePointer base, std::vector<Variable> variables)
        : Source(renamed(base->signature(), variables)), base_(std::move(base)), variables_(std::move(variables)) {}

    std::vector<int> support(std::size_t output) const override {
        const std::vector<int> original = base_->support(output);
        std::vector<int> places;
        for (int place = 0; place < std::ssize(variables_); ++place) {
            if (std::ranges::binary_search(original, variables_[place].input)) {
                places.push_back(place);
            }
        }
        return places;
    }

    std::vector<Function> evaluate(std::span<const std::size_t> outputs, std::span<const int> inputs,
                                   const JobContext& job) const override {
        std::vector<int> original;
        std::vector<int> order; // the added inputs start on top, and then move to their places
        auto next_added = static_cast<int>(inputs.size());
        for (const int place : inputs) {
            const bool is_added = variables_[place].input >= std::ssize(base_->signature().inputs);
            order.push_back(is_added ? --next_added : static_cast<int>(original.size()));
            if (!is_added) {
                original.push_back(variables_[place].input);
            }
        }
        std::vector<Function> functions = base_->evaluate(outputs, original, job);
        if (original.size() < inputs.size()) {
            const auto count = static_cast<int>(inputs.size());
            for (Function& function : functions) {
                function.values = rearranged(widened(function.table(), count), order);
                if (function.dont_cares) {
                    function.dont_cares = rearranged(widened(*function.dont_cares, count), order);
                }
            }
        }
        return functions;
    }

private:
    SourcePointer base_;
    std::vector<Variable> variables_;
};

} // namespace

std::vector<Variable> variables_named(const std::vector<std::string>& names) {
    std::vector<Variable> variables;
    variables.reserve(names.size());
    for (const std::string& name : names) {
        variables.push_back({static_cast<int>(variables.size()), name});
    }
    return variables;
}

Edit with_original_inputs(Edit edit, const std::vector<Variable>& variables) {
    for (auto& [input, value] : edit.inputs) {
        input = variables.empty() ? input : variables[input].input;
    }
    return edit;
}

SourcePointer with_changes(SourcePointer base, const std::vector<Variable>& variables, std::vector<Edit> edits) {
    if (variables.empty()) {
        return with_edits(std::move(base), std::move(edits));
    }
    std::vector<Variable> in_place = variables;
    std::ranges::sort(in_place, {}, &Variable::input);
    std::set<std::string> names;
    for (int place = 0; place < std::ssize(in_place); ++place) {
        if (in_place[place].input != place || variables.size() < base->signature().inputs.size()) {
            throw InputError("the list of variables does not fit the function", "Open a copy that is whole",
                             {base->signature().name});
        }
        if (in_place[place].name.empty() || !names.insert(in_place[place].name).second) {
            throw InputError("the name " + in_quotes(in_place[place].name) + " is empty or taken",
                             "Give each variable a name of its own");
        }
    }
    return std::make_shared<RelabelledSource>(
        with_edits(std::make_shared<RelabelledSource>(std::move(base), std::move(in_place)), std::move(edits)),
        variables);
}

} // namespace dyadic
