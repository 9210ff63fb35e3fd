#include "app/cli/input_options.h"

#include "app/cli/terminal.h"
#include "engine/core/limits.h"
#include "engine/io/read/field_form.h"

#include "app/cli/output_choice.h"
#include "engine/core/mapped_file.h"
#include "engine/io/write/destination.h"
#include <fmt/core.h>

namespace dyadic::cli {

void InputOptions::declare(Options& options) {
    options.text("file", "FILE", "The file that holds the function; - is standard input", path_);
    options.group("The function, in place of a file");
    const auto typed = [&](Format format, const std::string& placeholder, const std::string& help) {
        const std::string name = "--" + name_of(format);
        options.option(name, placeholder, help,
                       [this, name, format](const std::string& text) { typed_.push_back({name, format, text}); });
    };
    typed(Format::bits, "BITS", "f(0) first: 00110100");
    typed(Format::hex, "DIGITS", "An integer whose bit i is f(i): 2c");
    typed(Format::expression, "FORMULA", "\"a & (b | !c)\"");
    typed(Format::anf, "POLYNOMIAL", "\"x1 + x0*x2\"");
    typed(Format::values, "LIST", "A vector of integers or reals: 3,1,4,1");
    typed(Format::field, "FORM", "A map on GF(2^n), with n from --vars or --modulus: \"Tr(x^13)\"");
    typed(Format::example, "NAME", "A built-in function: majority:9; see dyadic examples");
    options.number<std::uint64_t>("--random", "N", "A random function of N variables", random_variables_, 0,
                                  max_variables);
    options.number<std::uint64_t>("--seed", "S", "Its seed (default: 1)", seed_, 0, UINT64_MAX);

    options.group("Reading");
    options.option("--format", "NAME",
                   "The file's format (default: guessed): " + Options::alternatives(Names<Format>::list),
                   [this](const std::string& name) { read_options_.format = from_name<Format>(name); });
    options.number("--vars", "N", "The number of inputs", read_options_.variables, 0, max_variables);
    options.number("--output-bits", "M", "The number of a lookup table's outputs", read_options_.output_bits, 1, 64);
    options.choice<NumbersAs>("--as", "Whether numbers are a lookup table or a vector", read_options_.numbers_as);
    options.number("--radix", "2|8|10|16", "The radix of a table's entries", read_options_.radix, 2, 16);
    options.choice<Layout>("--layout", "How a table's numbers are arranged", read_options_.layout);
    options.text("--box", "NAME", "Which of a list of named S-boxes", read_options_.box);
    options.option(
        "--modulus", "POLYNOMIAL", "A field's modulus: 0x11b or x^8+x^4+x^3+x+1 (default: Conway's)",
        [this](const std::string& value) { read_options_.modulus = parse_modulus({"--modulus", value}, value); });
    options.choice<HexOrder>("--hex-order", "string: the first digit holds f(0) to f(3)", read_options_.hex_order);
    options.text("--output", "K|K-L|NAME",
                 "Outputs of a multi-output function, from 0; name:K or index:K where both fit", outputs_);
    options.flag("--reduce", "Keep only the variables that each output depends on", output_options_.reduce);
    options.flag("--reverse-variables", "The first variable is the top bit of the index",
                 output_options_.reverse_variables);
    options.number("--dont-care", "0|1", "What a don't-care counts as (default: 0)", dont_care_value_, false, true);
    derive_.declare(options);
    guard_input_ = options.input_guard();
}

void InputOptions::prefer_spectrum() {
    prefer(NumbersAs::vector);
    read_options_.wants_spectrum = true;
}

std::optional<std::string> InputOptions::plain_array() const {
    const bool is_plain =
        typed_.empty() && !random_variables_ && !outputs_ && output_options_ == OutputOptions() && !derive_.any() &&
        (states_format() ? read_options_ == ReadOptions{Format::npy}
                         : read_options_ == ReadOptions() && extension_of(path_.value_or("")) == "npy");
    return is_plain ? path_ : std::nullopt;
}

Reading InputOptions::announced(Reading reading) const {
    const Source& source = *reading.source;
    if (const MappedFilePointer& file = source.signature().file;
        file && !(path_ && would_replace(*path_, file->path()))) {
        guard_input_(file->path());
    }
    say_notes(source.signature().notes);
    if (is_wide(source) && !output_options_.reduce) {
        say(fmt::format("note: With {} inputs, each output is taken over the variables that it depends on (--reduce).",
                        source.signature().inputs.size()));
    }
    return reading;
}

Reading InputOptions::read_given(const JobContext& job) const {
    const std::size_t given = typed_.size() + (path_ ? 1 : 0) + (random_variables_ ? 1 : 0);
    if (given != 1) {
        throw InputError(
            given == 0 ? "no function is given" : "more than one function is given",
            "Name a file, or use one of --bits, --hex, --expr, --anf, --values, --field, --random and --example");
    }
    if (path_) {
        return announced(read_file(*path_, read_options_, job));
    }
    ReadOptions options = read_options_;
    const Typed typed = random_variables_
                            ? Typed{"--random", Format::example, fmt::format("random:{},{}", *random_variables_, seed_)}
                            : typed_.front();
    options.format = typed.format;
    return announced(read_text({typed.option, typed.text}, options, job));
}

Reading InputOptions::read(const JobContext& job) {
    Reading reading = read_given(job);
    output_options_.reduce |= reading.output_options.reduce;
    output_options_.reverse_variables |= reading.output_options.reverse_variables;
    output_options_.dont_care_value = dont_care_value_.value_or(reading.output_options.dont_care_value);
    if (derive_.any()) {
        const Derivation derivation = derive_.derivation([&](const std::string& path) {
            const SourcePointer other = announced(read_second_file(path, read_options_, job)).source;
            return SourceOutput{other, pick_one_output(*other, std::nullopt, "dyadic convert --output")};
        });
        output_options_.reduce |= is_wide(*reading.source);
        reading.source = derived_source(*reading.source, outputs(*reading.source), derivation, output_options_, job);
        say_notes(reading.source->signature().notes);
        outputs_.reset(); // the derived source has no others
    }
    return reading;
}

SecondFunction InputOptions::read_second(const Source& first, const std::string& path,
                                         const std::optional<std::string>& output, const std::string& option,
                                         const JobContext& job) const {
    const Reading reading = announced(read_second_file(path, read_options_, job));
    const SourcePointer& source = reading.source;
    if (reading.output_options.dont_care_value && !dont_care_value_.has_value() && !output_options_.dont_care_value) {
        throw InputError("in this workspace don't-cares count as 1, and for the first function as 0",
                         "State one value for both (--dont-care)", {path});
    }
    Alignment alignment(first.signature(), source->signature(), derive_.matching());
    if (!alignment.note().empty()) {
        say("note: " + alignment.note());
    }
    return {evaluate(*source, pick_one_output(*source, output, option), job), std::move(alignment),
            output_options_.reverse_variables};
}

std::vector<std::size_t> InputOptions::outputs(const Source& source) const {
    return outputs_ ? pick_outputs(source, *outputs_, "--output") : all_outputs(source);
}

std::size_t InputOptions::single_output(const Source& source) const {
    return pick_one_output(source, outputs_, "--output");
}

Function InputOptions::evaluate(const Source& source, std::size_t output, const JobContext& job) const {
    Function function = evaluate_output(source, output, output_options_, job);
    say_about(function);
    return function;
}

std::optional<int> InputOptions::fixed_variables(const Source& source) const {
    if (output_options_.reduce || is_wide(source)) {
        return std::nullopt;
    }
    return static_cast<int>(source.signature().inputs.size());
}

void say_about(const Function& function) {
    say_notes(function.notes);
    say_completion("In output " + in_quotes(function.name), completion_of(function));
}

void say_completion(const std::string& subject, const Completion& completion) {
    if (completion.dont_cares != 0) {
        say(fmt::format("note: {}, {} (--dont-care).", subject, completion_text(completion)));
    }
}

} // namespace dyadic::cli
