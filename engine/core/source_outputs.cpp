// From the outputs of a source to their tables.

#include "engine/core/limits.h"
#include "engine/core/names.h"
#include "engine/core/source.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <numeric>

namespace dyadic {
namespace {

/// Outputs that are taken over the same inputs.
struct Group {
    std::vector<std::size_t> places; // in the list that was asked for
    std::vector<int> inputs;
    std::size_t fewest_inputs = 0; // of any one of them
};

/// The inputs over which an output with so many of its own may be taken. That costs it four times the table at most, or
/// a few words, and saves running the gates that it shares once more.
std::size_t tolerable_inputs(std::size_t own) {
    constexpr std::size_t always_cheap = 10;
    constexpr std::size_t too_large_to_widen = 24;
    return own >= too_large_to_widen ? own : std::max(always_cheap, own + 2);
}

void require_outputs(const Source& source, std::span<const std::size_t> outputs) {
    const std::size_t count = source.signature().outputs.size();
    for (const std::size_t output : outputs) {
        if (output >= count) {
            throw InputError(fmt::format("there is no output {}", output),
                             fmt::format("Choose one from 0 to {}", count - 1), {source.signature().name});
        }
    }
}

std::vector<Group> groups_of(const Source& source, std::span<const std::size_t> outputs, bool reduces) {
    std::vector<std::size_t> places(outputs.size());
    std::iota(places.begin(), places.end(), 0);
    if (!reduces) {
        return {{places, source.Source::support(0)}};
    }
    std::vector<std::vector<int>> supports;
    for (const std::size_t output : outputs) {
        if (supports.emplace_back(source.support(output)).size() > max_variables) {
            throw LimitError(fmt::format("output {} reads more than the {} variables that a table holds",
                                         in_quotes(source.signature().outputs[output]), max_variables),
                             "Use a function of fewer variables", {source.signature().name});
        }
    }
    // Outputs that share gates share inputs, so they are neighbours in this order.
    std::ranges::sort(places, [&](std::size_t left, std::size_t right) { return supports[left] < supports[right]; });
    std::vector<Group> groups;
    for (const std::size_t place : places) {
        const std::vector<int>& own = supports[place];
        if (!groups.empty()) {
            Group& last = groups.back();
            std::vector<int> joint;
            std::ranges::set_union(last.inputs, own, std::back_inserter(joint));
            if (const std::size_t fewest = std::min(last.fewest_inputs, own.size());
                joint.size() <= tolerable_inputs(fewest)) {
                last.places.push_back(place);
                last.inputs = std::move(joint);
                last.fewest_inputs = fewest;
                continue;
            }
        }
        groups.push_back({{place}, own, own.size()});
    }
    return groups;
}

/// Each output over the inputs of its group. `finish` sees it before the next group is computed.
std::vector<Function> evaluate_groups(const Source& source, std::span<const std::size_t> outputs, bool reduces,
                                      bool reverses, const std::function<void(Function&)>& finish,
                                      const JobContext& job) {
    const Signature& signature = source.signature();
    require_outputs(source, outputs);
    job.depend_on(signature.file);
    std::vector<Function> results(outputs.size());
    std::vector<Group> groups = groups_of(source, outputs, reduces);
    for (std::size_t g = 0; g < groups.size(); ++g) {
        Group& group = groups[g];
        if (reverses) {
            std::ranges::reverse(group.inputs);
        }
        std::vector<std::size_t> members(group.places.size());
        std::ranges::transform(group.places, members.begin(), [&](std::size_t place) { return outputs[place]; });
        std::vector<Function> functions = source.evaluate(members, group.inputs, job.step(g, groups.size()));
        for (std::size_t i = 0; i < members.size(); ++i, job.check()) {
            Function& function = results[group.places[i]] = std::move(functions[i]);
            function.name = signature.outputs[members[i]];
            function.inputs = group.inputs;
            function.variables.clear();
            for (const int input : group.inputs) {
                function.variables.push_back(signature.inputs[input]);
            }
            finish(function);
            if (auto* table = std::get_if<TruthTable>(&function.values)) {
                table->freeze(); // so that a spectrum that comes in slices can keep it
            }
        }
    }
    job.require_unchanged_files();
    return results;
}

/// Drops the variables that the values do not depend on, unless the don't-cares do and must be kept. A point stays a
/// don't-care only if it is one for every value of the dropped variables.
void drop_unused_variables(Function& function, bool keeps_dont_cares) {
    std::vector<int> kept;
    for (int i = 0; i < function.variable_count(); ++i) {
        if (depends_on(function.table(), i) ||
            (keeps_dont_cares && function.dont_cares && depends_on(*function.dont_cares, i))) {
            kept.push_back(i);
        } else if (function.dont_cares) {
            *function.dont_cares &= translated(*function.dont_cares, pow2(i));
        }
    }
    if (kept.size() != function.variables.size()) {
        function = rearranged(function, kept);
    }
}

} // namespace

std::vector<Function> evaluate_outputs(const Source& source, std::span<const std::size_t> outputs,
                                       const OutputOptions& options, const JobContext& job) {
    const bool reduces = options.reduce || is_wide(source);
    const auto finish = [&](Function& function) {
        if (function.dont_cares && options.dont_care_value) {
            std::get<TruthTable>(function.values) |= *function.dont_cares;
        }
        if (reduces) {
            drop_unused_variables(function, true);
        }
        if (reduces && function.dont_cares) {
            const Completion completion = completion_of(function);
            const int variables = function.variable_count();
            drop_unused_variables(function, false);
            function.before_reduction = function.variable_count() < variables ? completion : Completion();
        }
    };
    return evaluate_groups(source, outputs, reduces, options.reverse_variables, finish, job);
}

Function evaluate_output(const Source& source, std::size_t output, const OutputOptions& options,
                         const JobContext& job) {
    return std::move(evaluate_outputs(source, {&output, 1}, options, job).front());
}

std::vector<Function> evaluate_uncompleted(const Source& source, std::span<const std::size_t> outputs, bool reduces,
                                           const JobContext& job) {
    reduces = reduces || is_wide(source);
    const auto finish = [&](Function& function) {
        if (reduces) {
            drop_unused_variables(function, true);
        }
    };
    return evaluate_groups(source, outputs, reduces, false, finish, job);
}

std::vector<std::span<const std::size_t>> output_runs(const Source& source, std::span<const std::size_t> outputs,
                                                      const OutputOptions& options) {
    constexpr std::uint64_t run_bytes = pow2(27);
    constexpr std::uint64_t bytes_beside_table = 1024; // mostly the names of its variables
    require_outputs(source, outputs);
    const bool reduces = options.reduce || is_wide(source);
    std::vector<std::span<const std::size_t>> runs;
    std::uint64_t bytes = 0;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const std::size_t inputs =
            reduces ? tolerable_inputs(source.support(outputs[i]).size()) : source.signature().inputs.size();
        const std::uint64_t own =
            8 * table_words(static_cast<int>(std::min<std::size_t>(inputs, max_variables))) + bytes_beside_table;
        if (runs.empty() || bytes + own > run_bytes) {
            runs.push_back(outputs.subspan(i, 0));
            bytes = 0;
        }
        runs.back() = {runs.back().data(), runs.back().size() + 1};
        bytes += own;
    }
    return runs;
}

} // namespace dyadic
