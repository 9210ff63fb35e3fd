#pragma once

#include "engine/core/function.h"
#include "engine/core/job.h"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace dyadic {

/// The names of a function with several outputs, and how it was read.
struct Signature {
    std::string name;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::vector<std::string> notes;
    /// Whether a person wrote the inputs' names. If not, x0, x1, ... only count them.
    bool spells_inputs = false;
    /// The file that the values stay in, if they are mapped.
    std::shared_ptr<const MappedFile> file;
};

/// A function with any number of inputs and outputs, such as a circuit. An output's table is computed only on
/// request, so a source may be far wider than a table. Sources are immutable, and safe to share among threads.
class Source {
public:
    explicit Source(Signature signature) : signature_(std::move(signature)) {}
    virtual ~Source() = default;

    const Signature& signature() const { return signature_; }

    /// The inputs that an output may depend on, ascending. It depends on no other.
    /// Of more than a table holds, the list may stop at `max_variables` + 1.
    virtual std::vector<int> support(std::size_t output) const;

    /// The values, don't-cares and notes of outputs, with input `inputs[i]` as bit i of the index.
    /// `inputs` covers the support of each. Don't-cares have the value 0.
    virtual std::vector<Function> evaluate(std::span<const std::size_t> outputs, std::span<const int> inputs,
                                           const JobContext& job) const = 0;

private:
    Signature signature_;
};

using SourcePointer = std::shared_ptr<const Source>;

/// How an output becomes a table.
struct OutputOptions {
    bool reduce = false;            ///< keep only the variables that it depends on; always so in a wide source
    bool reverse_variables = false; ///< the first variable is the top bit of the index
    bool dont_care_value = false;

    bool operator==(const OutputOptions&) const = default;
};

/// Whether the source has too many inputs to take an output over all of them.
[[nodiscard]] bool is_wide(const Source& source);

/// 0, 1, 2, ...
[[nodiscard]] std::vector<std::size_t> all_outputs(const Source& source);

/// Throws LimitError if an output is too wide for a table. Outputs asked for together share the work.
[[nodiscard]] std::vector<Function> evaluate_outputs(const Source& source, std::span<const std::size_t> outputs,
                                                     const OutputOptions& options, const JobContext& job);
[[nodiscard]] Function evaluate_output(const Source& source, std::size_t output, const OutputOptions& options,
                                       const JobContext& job);

/// Without a completion, so a don't-care has the value 0. With `reduces`, or in a wide source, each is over the inputs
/// that its values or its don't-cares depend on.
[[nodiscard]] std::vector<Function> evaluate_uncompleted(const Source& source, std::span<const std::size_t> outputs,
                                                         bool reduces, const JobContext& job);

/// Cuts a list of outputs into runs that are worth evaluating together, and whose tables take little memory. An output
/// that is large is a run by itself.
[[nodiscard]] std::vector<std::span<const std::size_t>>
output_runs(const Source& source, std::span<const std::size_t> outputs, const OutputOptions& options);

/// A random function of x0, x1, ..., made when it is first needed.
[[nodiscard]] SourcePointer random_source(std::uint64_t variables, std::uint64_t seed);

/// A source over functions that are already at hand, all of the same variables.
[[nodiscard]] SourcePointer make_source(std::string name, std::vector<Function> outputs,
                                        std::vector<std::string> notes = {});
[[nodiscard]] SourcePointer make_source(std::string name, Function function, std::vector<std::string> notes = {});
/// The same where each has its own variables, which its `inputs` place in the signature.
[[nodiscard]] SourcePointer make_source(Signature signature, std::vector<Function> outputs);

} // namespace dyadic
