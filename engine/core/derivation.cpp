#include "engine/core/derivation.h"

#include "engine/core/limits.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

namespace dyadic {
namespace {

/// Functions on their way through a derivation. Each has its inputs in the declared order.
class Deriver {
public:
    Deriver(const Source& source, std::span<const std::size_t> outputs, const OutputOptions& options, JobContext job)
        : signature_{.name = source.signature().name,
                     .inputs = source.signature().inputs,
                     .spells_inputs = source.signature().spells_inputs,
                     .file = source.signature().file},
          reduces_(options.reduce || is_wide(source)),
          reverses_(options.reverse_variables),
          job_(std::move(job)),
          functions_(evaluate_uncompleted(source, outputs, reduces_, job_)) {}

    void take_component(std::uint64_t mask) { functions_ = {component_of(functions_, mask)}; }

    void combine(Connective connective, const SourceOutput& operand, std::optional<Matching> matching) {
        const Alignment alignment(signature_, operand.source->signature(), matching);
        const Function other = evaluate_uncompleted(*operand.source, {&operand.output, 1}, reduces_, job_).front();
        for (Function& function : functions_) {
            auto [left, right] = alignment.meet(function, other, false);
            function = combined(std::move(left), right, connective);
        }
        signature_.inputs = alignment.inputs();
        signature_.notes.insert(signature_.notes.end(), other.notes.begin(), other.notes.end());
        signature_.notes.insert(signature_.notes.end(), alignment.note().empty() ? 0 : 1, alignment.note());
    }

    void differentiate(std::uint64_t direction) {
        const std::vector<int> inputs = functions_.front().inputs;
        for (Function& function : functions_) {
            if (function.inputs != inputs) {
                throw InputError("the outputs have different variables, so a direction means another shift in each",
                                 "Choose one output");
            }
            const bool is_mirrored = reverses_ && direction < function.size();
            function =
                derivative(function, is_mirrored ? reverse_bits(direction, function.variable_count()) : direction);
        }
    }

    void restrict(const std::string& name, bool value) {
        const int fixed = input_named(name);
        for (Function& function : functions_) {
            if (const auto own = std::ranges::find(function.inputs, fixed); own != function.inputs.end()) {
                function = restricted(function, static_cast<int>(own - function.inputs.begin()), value);
            }
            std::ranges::for_each(function.inputs, [fixed](int& input) { input -= input > fixed ? 1 : 0; });
        }
        signature_.inputs.erase(signature_.inputs.begin() + fixed);
    }

    /// The named inputs trade places among themselves. Only inputs that no output has may be left out.
    void permute(std::vector<std::string> order) {
        if (reverses_) {
            std::ranges::reverse(order);
        }
        std::vector<int> named(order.size());
        std::ranges::transform(order, named.begin(), [&](const std::string& name) { return input_named(name); });
        const std::set<int> places(named.begin(), named.end());
        for (const Function& function : functions_) {
            if (places.size() != named.size() || !std::ranges::includes(places, function.inputs)) {
                throw InputError("the new order does not name every variable once",
                                 "List all of: " + names_of(function.inputs));
            }
        }
        std::vector<int> moved_to = all_inputs();
        auto place = places.begin();
        for (std::size_t i = 0; i < named.size(); ++i, ++place) {
            moved_to[named[i]] = *place;
            signature_.inputs[*place] = order[i];
        }
        for (Function& function : functions_) {
            std::ranges::for_each(function.inputs, [&](int& input) { input = moved_to[input]; });
        }
    }

    void complement() {
        for (Function& function : functions_) {
            function = complemented(std::move(function));
        }
    }

    SourcePointer finish() && {
        for (Function& function : functions_) {
            signature_.outputs.push_back(function.name);
            if (auto* table = std::get_if<TruthTable>(&function.values)) {
                table->freeze();
            }
        }
        job_.require_unchanged_files();
        return make_source(std::move(signature_), std::move(functions_));
    }

private:
    std::vector<int> all_inputs() const {
        std::vector<int> inputs(signature_.inputs.size());
        std::iota(inputs.begin(), inputs.end(), 0);
        return inputs;
    }

    std::string names_of(std::span<const int> inputs) const {
        std::vector<std::string> names;
        for (const int input : inputs.first(std::min<std::size_t>(inputs.size(), max_variables))) {
            names.push_back(signature_.inputs[input]);
        }
        return joined(names, ", ") + (names.size() < inputs.size() ? ", ..." : "");
    }

    int input_named(const std::string& name) const {
        const auto count = std::ranges::count(signature_.inputs, name);
        if (count != 1) {
            throw InputError(count == 0 ? "there is no variable " + in_quotes(name)
                                        : fmt::format("{} variables are called {}", count, in_quotes(name)),
                             count == 0 ? "Use one of: " + names_of(all_inputs()) : "Give each a name of its own");
        }
        return static_cast<int>(std::ranges::find(signature_.inputs, name) - signature_.inputs.begin());
    }

    Signature signature_;
    bool reduces_;
    bool reverses_;
    JobContext job_;
    std::vector<Function> functions_;
};

} // namespace

SourcePointer derived_source(const Source& source, std::span<const std::size_t> outputs, const Derivation& derivation,
                             const OutputOptions& options, const JobContext& job) {
    Deriver deriver(source, outputs, options, job);
    if (derivation.component) {
        deriver.take_component(*derivation.component);
    }
    for (const auto& [connective, operand] : derivation.operands) {
        deriver.combine(connective, operand, derivation.matching);
    }
    if (derivation.direction) {
        deriver.differentiate(*derivation.direction);
    }
    for (const auto& [name, value] : derivation.restrictions) {
        deriver.restrict(name, value);
    }
    if (!derivation.order.empty()) {
        deriver.permute(derivation.order);
    }
    if (derivation.complements) {
        deriver.complement();
    }
    return std::move(deriver).finish();
}

} // namespace dyadic
