#include "engine/core/source.h"

#include "engine/core/limits.h"
#include "engine/core/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace dyadic {
namespace {

class TableSource final : public Source {
public:
    TableSource(Signature signature, std::vector<Function> outputs)
        : Source(std::move(signature)), outputs_(std::move(outputs)) {}

    std::vector<int> support(std::size_t output) const override {
        std::vector<int> inputs = outputs_[output].inputs;
        std::ranges::sort(inputs);
        return inputs;
    }

    std::vector<Function> evaluate(std::span<const std::size_t> outputs, std::span<const int> inputs,
                                   const JobContext& job) const override {
        std::vector<Function> functions;
        for (const std::size_t output : outputs) {
            job.check();
            functions.push_back(spread(outputs_[output], inputs));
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
    std::vector<int> inputs(signature_.inputs.size());
    std::iota(inputs.begin(), inputs.end(), 0);
    return inputs;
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

SourcePointer make_source(Signature signature, std::vector<Function> outputs) {
    return std::make_shared<TableSource>(std::move(signature), std::move(outputs));
}

SourcePointer make_source(std::string name, std::vector<Function> outputs, std::vector<std::string> notes) {
    Signature signature{.name = std::move(name), .inputs = outputs.at(0).variables, .notes = std::move(notes)};
    for (Function& output : outputs) {
        signature.outputs.push_back(output.name);
        output.inputs.resize(signature.inputs.size());
        std::iota(output.inputs.begin(), output.inputs.end(), 0);
    }
    return make_source(std::move(signature), std::move(outputs));
}

SourcePointer make_source(std::string name, Function function, std::vector<std::string> notes) {
    std::vector<Function> outputs;
    outputs.push_back(std::move(function));
    return make_source(std::move(name), std::move(outputs), std::move(notes));
}

} // namespace dyadic
