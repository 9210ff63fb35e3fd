#pragma once

#include "app/cli/derive_options.h"
#include "engine/core/source.h"
#include "engine/io/read/input.h"

namespace dyadic::cli {

/// The function that a command works on.
class InputOptions {
public:
    void declare(Options& options);

    /// Reads a list of numbers this way, unless the user says otherwise.
    void prefer(NumbersAs as) { read_options_.numbers_as = read_options_.numbers_as.value_or(as); }
    const std::optional<std::string>& path() const { return path_; }
    /// The file, if nothing else is said about the input.
    [[nodiscard]] std::optional<std::string> plain_path() const;

    /// Reads the input, derives what is asked for, and passes the notes on to the user.
    [[nodiscard]] Reading read(const JobContext& job);
    /// One output of another file, read with the same options but for its format. `option` is for messages.
    [[nodiscard]] Function read_another(const std::string& path, const std::optional<std::string>& output,
                                        const std::string& option, const JobContext& job) const;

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
    Reading announced(Reading reading) const;

    std::optional<std::string> path_;
    std::vector<Typed> typed_;
    std::optional<std::uint64_t> random_variables_;
    std::uint64_t seed_ = 1;
    ReadOptions read_options_;
    std::optional<std::string> outputs_;
    OutputOptions output_options_;
    DeriveOptions derive_;
};

/// The outputs that "3", "0-7", a name, or a list of these with commas picks. `option` is for messages.
[[nodiscard]] std::vector<std::size_t> pick_outputs(const Source& source, const std::string& choice,
                                                    const std::string& option);

/// The only output of the source, or the one that `choice` picks.
[[nodiscard]] std::size_t pick_one_output(const Source& source, const std::optional<std::string>& choice,
                                          const std::string& option);

/// Passes a function's notes on to the user, with the count of its don't-cares.
void say_about(const Function& function, const OutputOptions& options);

} // namespace dyadic::cli
