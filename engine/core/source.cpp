#include "engine/core/source.h"

#include "engine/core/limits.h"
#include "engine/core/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace dyadic {
namespace {

std::vector<int> all_inputs(const Source& source) {
    std::vector<int> inputs(source.signature().inputs.size());
    std::iota(inputs.begin(), inputs.end(), 0);
    return inputs;
}

/// Without the variables that its values do not depend on. A point stays a don't-care only if it is one for every
/// value of the dropped variables.
Function reduced(Function function) {
    std::vector<int> kept;
    for (int i = 0; i < function.variable_count(); ++i) {
        if (depends_on(function.table(), i)) {
            kept.push_back(i);
        } else if (function.dont_cares) {
            *function.dont_cares &= translated(*function.dont_cares, pow2(i));
        }
    }
    return kept.size() == function.variables.size() ? std::move(function) : rearranged(function, kept);
}

std::vector<Function> evaluate_over(const Source& source, std::span<const std::size_t> outputs, std::vector<int> inputs,
                                    const OutputOptions& options, const JobContext& job) {
    const Signature& signature = source.signature();
    if (inputs.size() > max_variables) {
        throw LimitError(fmt::format("output {} reads {} variables, and a table holds at most {}",
                                     in_quotes(signature.outputs[outputs.front()]), inputs.size(), max_variables),
                         "Use a function of fewer variables", {signature.name});
    }
    if (options.reverse_variables) {
        std::ranges::reverse(inputs);
    }
    std::vector<Function> functions = source.evaluate(outputs, inputs, job);
    for (std::size_t i = 0; i < functions.size(); ++i) {
        Function& function = functions[i];
        function.name = signature.outputs[outputs[i]];
        function.inputs = inputs;
        function.variables.clear();
        for (const int input : inputs) {
            function.variables.push_back(signature.inputs[input]);
        }
        if (function.dont_cares && options.dont_care_value) {
            std::get<TruthTable>(function.values) |= *function.dont_cares;
        }
        if (auto* table = std::get_if<TruthTable>(&function.values)) {
            table->freeze(); // so that a spectrum that comes in slices can keep it
        }
    }
    return functions;
}

class TableSource final : public Source {
public:
    TableSource(Signature signature, std::vector<Function> outputs)
        : Source(std::move(signature)), outputs_(std::move(outputs)) {}

    std::vector<Function> evaluate(std::span<const std::size_t> outputs, std::span<const int> inputs,
                                   const JobContext& job) const override {
        std::vector<Function> functions;
        for (const std::size_t output : outputs) {
            job.check();
            functions.push_back(rearranged(outputs_[output], inputs));
        }
        return functions;
    }

private:
    std::vector<Function> outputs_;
};

class RandomSource final : public Source {
public:
    RandomSource(int variables, std::uint64_t seed)
        : Source({fmt::format("random:{},{}", variables, seed), numbered_names("x", variables), {"f"}}), seed_(seed) {}

    std::vector<Function> evaluate(std::span<const std::size_t> outputs, std::span<const int> inputs,
                                   const JobContext& /*job*/) const override {
        std::vector<Function> functions(outputs.size());
        for (Function& function : functions) {
            TruthTable table = random_table(static_cast<int>(inputs.size()), seed_);
            function.values = std::ranges::is_sorted(inputs) ? std::move(table) : rearranged(table, inputs);
        }
        return functions;
    }

private:
    std::uint64_t seed_;
};

} // namespace

std::vector<int> Source::support(std::size_t /*output*/) const {
    return all_inputs(*this);
}

SourcePointer random_source(std::uint64_t variables, std::uint64_t seed) {
    require_variables(variables);
    return std::make_shared<RandomSource>(static_cast<int>(variables), seed);
}

std::vector<std::size_t> all_outputs(const Source& source) {
    std::vector<std::size_t> outputs(source.signature().outputs.size());
    std::iota(outputs.begin(), outputs.end(), 0);
    return outputs;
}

bool is_wide(const Source& source) {
    const std::size_t inputs = source.signature().inputs.size();
    return inputs > max_variables ||
           (inputs > wide_inputs && (source.signature().outputs.size() != 1 || source.support(0).size() < inputs));
}

std::vector<Function> evaluate_outputs(const Source& source, std::span<const std::size_t> outputs,
                                       const OutputOptions& options, const JobContext& job) {
    const std::size_t count = source.signature().outputs.size();
    for (const std::size_t output : outputs) {
        if (output >= count) {
            throw InputError(fmt::format("there is no output {}", output),
                             fmt::format("Choose one from 0 to {}", count - 1), {source.signature().name});
        }
    }
    if (!options.reduce && !is_wide(source)) {
        return evaluate_over(source, outputs, all_inputs(source), options, job);
    }
    std::vector<Function> functions;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        auto one = evaluate_over(source, outputs.subspan(i, 1), source.support(outputs[i]), options,
                                 job.step(i, outputs.size()));
        functions.push_back(reduced(std::move(one.front())));
    }
    return functions;
}

Function evaluate_output(const Source& source, std::size_t output, const OutputOptions& options,
                         const JobContext& job) {
    return std::move(evaluate_outputs(source, {&output, 1}, options, job).front());
}

SourcePointer make_source(std::string name, std::vector<Function> outputs, std::vector<std::string> notes) {
    Signature signature{.name = std::move(name), .inputs = outputs.at(0).variables, .notes = std::move(notes)};
    for (const Function& output : outputs) {
        signature.outputs.push_back(output.name);
    }
    return std::make_shared<TableSource>(std::move(signature), std::move(outputs));
}

SourcePointer make_source(std::string name, Function function, std::vector<std::string> notes) {
    std::vector<Function> outputs;
    outputs.push_back(std::move(function));
    return make_source(std::move(name), std::move(outputs), std::move(notes));
}

} // namespace dyadic
