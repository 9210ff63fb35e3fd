#include "app/cli/commands/commands.h"
#include "app/cli/compute_options.h"
#include "app/cli/input_options.h"
#include "app/cli/result_options.h"
#include "engine/analysis/evaluation.h"
#include "engine/io/read/input.h"
#include "engine/io/read/points.h"
#include "engine/io/write/json.h"
#include "engine/io/write/text_forms.h"

#include "engine/analysis/meaning.h"
#include <algorithm>
#include <cmath>

namespace dyadic::cli {
namespace {

class EvalCommand final : public Command {
public:
    void declare(Options& options) override {
        options.option(
            "--points", "FILE", "The indices to evaluate at, as text or .npy; - is standard input",
            [this](const std::string& path) { points_path_ = path; }, true);
        options.flag("--fourier", "The input holds the Fourier coefficients W / 2^n, or is an exported Walsh spectrum",
                     fourier_);
        input_.declare(options);
        compute_.declare(options);
        result_.declare(options);
    }

    ExitStatus run() override {
        const TableFormat format = result_.format();
        result_.require_destination();
        const JobContext job = compute_.start_job();
        if (fourier_) {
            input_.prefer_spectrum();
        }
        const Reading reading = input_.read(job.part(0, 0));
        const SourcePointer& source = reading.source;
        const Function function = input_.evaluate(*source, input_.single_output(*source), job.part(0, 0.3));
        if (fourier_ && reading.spectrum) {
            adopt_conventions(*reading.spectrum, function.variable_count());
        }
        points_ = read_points({points_path_, load_file(points_path_, job)}, function.size());
        const Execution execution =
            compute_.run(evaluation_workload(fourier_, function.variable_count(), points_.size()), job,
                         [&](Backend& backend) { evaluate(backend, function, job.part(0.3, 1)); });

        const Json header =
            result_header(source->signature().name, {{"name", function.name}, {"variables", function.variables}},
                          {{"fourier", fourier_}}, input_.output_options(), execution);
        result_.write([&](Output& output) {
            if (format == TableFormat::json) {
                write_json(output, header);
            } else {
                write_rows(output, format == TableFormat::csv ? ',' : '\t');
            }
        });
        return done;
    }

private:
    /// An exported spectrum comes without its scale, and says which numbers stand for 0 and 1.
    void adopt_conventions(const SpectrumRequest& stored, int variables) {
        if (stored.kind != SpectrumKind::walsh || stored.inverse) {
            throw InputError("the file holds no Fourier coefficients, but this: " + spectrum_title(stored),
                             "Give a Walsh spectrum, or leave --fourier out");
        }
        denominator_bits_ = variables;
        is_zero_one_ = stored.encoding == Encoding::zero_one;
    }

    void evaluate(Backend& backend, const Function& function, const JobContext& job) {
        if (!fourier_) {
            const std::optional<TruthTable> converted = truth_values_of_vector(function);
            bits_ = evaluate_table(backend, converted ? *converted : function.table(), points_, job);
            return;
        }
        values_ = evaluate_fourier(backend, function, points_, compute_.algorithm(), job);
        bits_.resize(points_.size());
        const double half = std::ldexp(0.5, denominator_bits_);
        const auto bit_of = [&](auto sum) { return is_zero_one_ ? static_cast<double>(sum) > half : sum < 0; };
        std::visit([&](const auto& sums) { std::ranges::transform(sums, bits_.begin(), bit_of); }, values_);
    }

    void write_json(Output& output, const Json& header) const {
        output << open_object(header) << R"("bits":[)";
        for (std::size_t i = 0; i < points_.size(); ++i) {
            output << (i == 0 ? "" : ",") << format_number(bits_[i]);
        }
        output << (fourier_ ? R"(],"values":[)" : "");
        for (std::size_t i = 0; fourier_ && i < points_.size(); ++i) {
            output << (i == 0 ? "" : ",") << format_number(values_, i, denominator_bits_);
        }
        output << "]}\n";
    }

    void write_rows(Output& output, char separator) const {
        const auto write_row = [&](const std::string& point, const std::string& bit, const std::string& value) {
            output << point << separator << bit << (fourier_ ? separator + value : "") << '\n';
        };
        write_row("point", "bit", "value");
        for (std::size_t i = 0; i < points_.size(); ++i) {
            write_row(std::to_string(points_[i]), format_number(bits_[i]),
                      fourier_ ? format_number(values_, i, denominator_bits_) : "");
        }
    }

    InputOptions input_;
    ComputeOptions compute_;
    ResultOptions result_;
    std::string points_path_;
    bool fourier_ = false;
    bool is_zero_one_ = false;
    int denominator_bits_ = 0;
    std::vector<std::uint64_t> points_;
    IntegerVector bits_;
    Numbers values_;
};

} // namespace

CommandEntry eval_command() {
    return {"eval", "A truth table, or a Fourier expansion, at many points", std::make_unique<EvalCommand>()};
}

} // namespace dyadic::cli
