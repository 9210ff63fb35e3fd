#include "app/cli/commands/commands.h"
#include "app/cli/figures.h"
#include "app/cli/input_options.h"
#include "app/cli/team_options.h"
#include "app/cli/terminal.h"
#include "engine/analysis/comparison.h"
#include "engine/analysis/properties.h"
#include "engine/core/limits.h"
#include "engine/io/write/json.h"
#include "engine/io/write/text_forms.h"

#include <fmt/format.h>

namespace dyadic::cli {
namespace {

struct OutputReport {
    std::size_t output = 0;
    Json variables; ///< null if the whole output is refused
    std::vector<Figure> figures;
    /// These are listed only if some output has a value for them.
    std::vector<Figure> remarks;
};

class AnalyzeCommand final : public Command {
public:
    explicit AnalyzeCommand(const Placement& placement) : compute_(placement) {}

    void declare(Options& options) override {
        options.list("--only", "FIELD",
                     fmt::format("Compute only these, however costly: {}", fmt::join(property_names(), ", ")),
                     request_.names, [](const std::string& name) { return std::string(property_info(name).name); });
        options.number<std::uint64_t>("--approximations", "K", "How many best approximations (default: 5)",
                                      request_.approximations, 1, 10000);
        options.text("--compare", "FILE", "Also compare each output with the function in a file", other_path_);
        options.text("--compare-output", "K|NAME", "Its output, if it has several", other_output_);
        input_.declare(options);
        compute_.declare_team(options);
        result_.declare(options);
    }

    ExitStatus run() override {
        const TableFormat format = result_.format();
        if (compute_.leads()) {
            result_.require_destination();
        }
        compute_.require_readable(input_.path());
        const JobContext job = compute_.start_team_job();
        request_.algorithm = compute_.algorithm();
        source_ = input_.read(job.part(0, 0)).source;
        const std::optional<int> variables = input_.fixed_variables(*source_);
        if (variables) { // limits show before any table is computed
            require_computable(request_, *variables);
            if (other_path_) {
                (void)spectrum_workload(SpectrumKind::cross_correlation, *variables);
            }
        }
        if (other_path_) {
            other_ = input_.read_second(*source_, *other_path_, other_output_, "--compare-output", job.part(0, 0));
        }
        analyze_all(input_.outputs(*source_), job);
        if (!compute_.leads()) {
            return done;
        }
        result_.write([&](Output& output) {
            if (format == TableFormat::json) {
                output << json_text(as_json()) << '\n';
            } else if (format == TableFormat::csv) {
                write_csv(output);
            } else {
                write_text(output);
            }
        });
        return refusals_.empty() ? done : partly_refused;
    }

private:
    void analyze_all(std::span<const std::size_t> outputs, const JobContext& job) {
        for (const std::span<const std::size_t> run : output_runs(*source_, outputs, input_.output_options())) {
            const auto count = static_cast<double>(outputs.size());
            const auto first = static_cast<double>(reports_.size());
            const JobContext step = job.part(first / count, (first + static_cast<double>(run.size())) / count);
            std::vector<Function> functions;
            unless_refused(run, outputs.size(), [&] {
                functions = evaluate_outputs(*source_, run, input_.output_options(), step.part(0, 0.05));
            });
            for (std::size_t i = 0; i < functions.size(); ++i) {
                unless_refused(run.subspan(i, 1), outputs.size(),
                               [&] { analyze(run[i], functions[i], step.part(0.05, 1).step(i, run.size())); });
            }
        }
        if (compute_.leads()) {
            give_all_the_same_fields();
        }
    }

    /// Where outputs differ in size, one that passes a limit is refused alone, unless all are.
    void unless_refused(std::span<const std::size_t> outputs, std::size_t total, const std::function<void()>& work) {
        try {
            work();
        } catch (const LimitError& error) {
            // A lack of memory may strike one rank alone, which must not go on to other work than the rest.
            const bool is_local = compute_.is_rank() && source_->support(outputs.front()).size() <= max_variables;
            refused_outputs_ += outputs.size();
            if (input_.fixed_variables(*source_) || is_local || refused_outputs_ == total) {
                throw;
            }
            for (const std::size_t output : outputs) {
                reports_.push_back({output});
                refusals_.push_back(fmt::format("output {}: {}", output, error.what()));
                say(refusals_.back());
            }
        }
    }

    void analyze(std::size_t output, const Function& function, const JobContext& job) {
        say_about(function);
        require_computable(request_, function.variable_count());
        OutputReport report{output, function.variables, {}, {completion_figure(completion_of(function))}};
        std::pair<Function, Function> pair;
        if (other_) {
            pair = other_->meet(function);
            (void)spectrum_workload(SpectrumKind::cross_correlation, pair.first.variable_count());
            report.remarks.push_back(
                {"compared_variables", "Compared over",
                 pair.first.variables == function.variables ? Json() : Json(pair.first.variables)});
            report.remarks.push_back({"compared_dont_cares", "The other's don't-cares",
                                      completion_figure(completion_of(other_->function)).value});
        }
        execution_ =
            compute_.run_team(properties_workload(request_, function.variable_count()), job, [&](const Team& team) {
                report.figures = compute_properties(team, function, request_, job.part(0, other_ ? 0.5 : 1));
                if (other_ && team.leads()) {
                    std::ranges::move(
                        compare_functions(team.first(), pair.first, pair.second, request_.algorithm, job.part(0.5, 1)),
                        std::back_inserter(report.figures));
                }
            });
        collect_refusals(report.figures, fmt::format("output {}, ", output), refusals_);
        reports_.push_back(std::move(report));
    }

    /// A refused output has the fields of the others, as nulls.
    void give_all_the_same_fields() {
        const OutputReport model =
            *std::ranges::find_if(reports_, [](const auto& report) { return !report.variables.is_null(); });
        std::vector<Figure> fields = model.figures;
        for (std::size_t k = 0; k < model.remarks.size(); ++k) {
            const auto has_it = [k](const OutputReport& report) {
                return k < report.remarks.size() && !report.remarks[k].value.is_null();
            };
            if (std::ranges::none_of(reports_, has_it)) {
                continue;
            }
            fields.push_back(model.remarks[k]);
            for (OutputReport& report : reports_) {
                if (!report.remarks.empty()) {
                    report.figures.push_back(report.remarks[k]);
                }
            }
        }
        for (OutputReport& report : reports_) {
            for (std::size_t i = report.figures.size(); i < fields.size(); ++i) {
                report.figures.push_back({fields[i].name, fields[i].label});
            }
        }
    }

    const std::string& name(const OutputReport& report) const { return source_->signature().outputs[report.output]; }

    Json as_json() const {
        const Signature& signature = source_->signature();
        Json json =
            result_header(signature.name, {{"inputs", signature.inputs.size()}, {"outputs", signature.outputs.size()}},
                          {{"encoding", name_of(Encoding::plus_minus)}, {"scale", name_of(Scale::raw)}},
                          input_.output_options(), execution_);
        for (const OutputReport& report : reports_) {
            Json result{{"output", report.output}, {"name", name(report)}, {"variables", report.variables}};
            add_figures(result, report.figures);
            json["results"].push_back(std::move(result));
        }
        json["refusals"] = refusals_;
        return json;
    }

    void write_csv(Output& output) const {
        output << "output,name,variables";
        for (const Figure& figure : reports_.front().figures) {
            output << ',' << figure.name;
        }
        for (const OutputReport& report : reports_) {
            output << fmt::format("\n{},{},{}", report.output, csv_text(name(report)), csv_value(report.variables));
            for (const Figure& figure : report.figures) {
                output << ',' << csv_value(figure.value);
            }
        }
        output << '\n';
    }

    void write_text(Output& output) const {
        const Signature& signature = source_->signature();
        Rows rows{{fmt::format("{}: {}, {}", signature.name, counted(signature.inputs.size(), "input"),
                               counted(signature.outputs.size(), "output"))}};
        for (const OutputReport& report : reports_) {
            rows.insert(rows.end(), {{},
                                     {fmt::format("Output {}: {}{}", report.output, name(report),
                                                  report.variables.is_null() ? " is refused" : "")}});
            add_figures(rows, std::array{Figure{"variables", "Variables, lowest bit first", report.variables}});
            add_figures(rows, report.figures);
        }
        write_columns(output, rows);
    }

    InputOptions input_;
    TeamOptions compute_;
    ResultOptions result_;
    PropertyRequest request_;
    std::optional<std::string> other_path_;
    std::optional<std::string> other_output_;
    std::optional<SecondFunction> other_;
    SourcePointer source_;
    std::vector<OutputReport> reports_;
    std::vector<std::string> refusals_;
    std::size_t refused_outputs_ = 0;
    Execution execution_;
};

} // namespace

CommandEntry analyze_command(const Placement& placement) {
    return {"analyze", "The criteria of each output, with their witnesses",
            std::make_unique<AnalyzeCommand>(placement)};
}

} // namespace dyadic::cli
