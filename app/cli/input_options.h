#pragma once

#include "app/cli/derive_options.h"
#include "engine/core/source.h"
#include "engine/io/read/input.h"

namespace dyadic::cli {

/// A function to compare or correlate the input with.
struct SecondFunction {
    Function function;
    Alignment alignment;
    bool is_reversed = false;

    /// An output of the input and this, over the same variables.
    [[nodiscard]] std::pair<Function, Function> meet(const Function& first) const {
        return alignment.meet(first, function, is_reversed);
    }
};

/// The function that a command works on.
class InputOptions {
public:
    void declare(Options& options);

    /// Reads a list of numbers this way, unless the user says otherwise.
    void prefer(NumbersAs as) { read_options_.numbers_as = read_options_.numbers_as.value_or(as); }
    /// Reads it as a vector, and an exported spectrum without its scale.
    void prefer_spectrum();
    const std::optional<std::string>& path() const { return path_; }
    /// The file, if it is an array and nothing else is said about the input.
    [[nodiscard]] std::optional<std::string> plain_array() const;
    bool states_format() const { return read_options_.format.has_value(); }

    /// Reads the input, derives what is asked for, and passes the notes on to the user.
    [[nodiscard]] Reading read(const JobContext& job);
    /// One output of another file, read and shaped by the same options. `option` is for messages.
    [[nodiscard]] SecondFunction read_second(const Source& first, const std::string& path,
                                             const std::optional<std::string>& output, const std::string& option,
                                             const JobContext& job) const;

    /// The outputs that --output names, or all.
    [[nodiscard]] std::vector<std::size_t> outputs(const Source& source) const;
    /// The one output that a command for single functions works on.
    [[nodiscard]] std::size_t single_output(const Source& source) const;
    /// Computes an output's table, and passes its notes on to the user.
    [[nodiscard]] Function evaluate(const Source& source, std::size_t output, const JobContext& job) const;

    const OutputOptions& output_options() const { return output_options_; }
    /// The number of variables of each output, unless that depends on the output.
    [[nodiscard]] std::optional<int> fixed_variables(const Source& source) const;

private:
    struct Typed {
        std::string option;
        Format format;
        std::string text;
    };

    Reading read_given(const JobContext& job) const;
    /// Also keeps -o away from a table that it links to.
    Reading announced(Reading reading) const;

    std::optional<std::string> path_;
    std::vector<Typed> typed_;
    std::optional<std::uint64_t> random_variables_;
    std::uint64_t seed_ = 1;
    ReadOptions read_options_;
    std::optional<std::string> outputs_;
    OutputOptions output_options_;
    std::optional<bool> dont_care_value_;
    DeriveOptions derive_;
    Options::Handler guard_input_;
};

/// Passes a function's notes on to the user, with what its don't-cares count as.
void say_about(const Function& function);

/// `subject` starts the sentence.
void say_completion(const std::string& subject, const Completion& completion);

} // namespace dyadic::cli
