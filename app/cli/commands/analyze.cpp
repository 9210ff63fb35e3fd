#include "app/cli/commands/commands.h"
#include "app/cli/compute_options.h"
#include "app/cli/input_options.h"
#include "app/cli/result_options.h"
#include "app/cli/terminal.h"
#include "engine/analysis/properties.h"
#include "engine/core/error.h"
#include "engine/io/write/json.h"
#include "engine/io/write/text_forms.h"

#include <fmt/core.h>

namespace dyadic::cli {
namespace {

struct OutputReport {
    std::size_t output = 0;
    std::vector<std::string> variables;
    std::vector<Figure> figures;
    std::string refusal;
};

class AnalyzeCommand final : public Command {
public:
    void declare(Options& options) override {
        options.list("--only", "FIELD", "Compute only these: " + Options::alternatives(Names<Property>::list), wanted_,
                     from_name<Property>);
        input_.declare(options);
        compute_.declare(options);
        result_.declare(options);
    }

    ExitStatus run() override {
        const TableFormat format = result_.format();
        const JobContext job = compute_.start_job();
        source_ = input_.read(job.part(0, 0)).source;
        analyze_all(input_.outputs(*source_), job);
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
        // Outputs of one circuit share their gates, so as many are computed together as this memory holds.
        constexpr std::uint64_t group_bytes = pow2(27);
        const std::optional<int> variables = input_.fixed_variables(*source_);
        if (variables) {
            compute_.devices().require_room(compute_.device(), properties_workload(wanted_, *variables), job);
        }
        const std::size_t group = variables ? divide_up(group_bytes, 8 * table_words(*variables)) : 1;
        for (std::size_t first = 0; first < outputs.size(); first += group) {
            const auto some = outputs.subspan(first, std::min(group, outputs.size() - first));
            try {
                analyze_group(some, job.step(first / group, divide_up(outputs.size(), group)));
            } catch (const LimitError& error) {
                if (variables || refusals_.size() + 1 == outputs.size()) {
                    throw;
                }
                say(error.what());
                reports_.push_back({.output = some.front(), .refusal = error.what()});
                refusals_.push_back(fmt::format("output {}: {}", some.front(), error.what()));
            }
        }
    }

    void analyze_group(std::span<const std::size_t> outputs, const JobContext& job) {
        const std::vector<Function> functions =
            evaluate_outputs(*source_, outputs, input_.output_options(), job.part(0, 0.3));
        for (std::size_t i = 0; i < functions.size(); ++i) {
            say_about(functions[i], input_.output_options());
            const std::optional<TruthTable> converted = truth_values_of_vector(functions[i]);
            const TruthTable& table = converted ? *converted : functions[i].table();
            OutputReport report{outputs[i], functions[i].variables};
            execution_ = compute_.run(properties_workload(wanted_, table.variables()), job, [&](Backend& backend) {
                report.figures = compute_properties(backend, table, wanted_, compute_.algorithm(),
                                                    job.part(0.3, 1).step(i, functions.size()));
            });
            reports_.push_back(std::move(report));
        }
    }

    const std::string& name(const OutputReport& report) const { return source_->signature().outputs[report.output]; }

    Json as_json() const {
        const Signature& signature = source_->signature();
        Json json{{"format_version", result_format_version},
                  {"source", signature.name},
                  {"inputs", signature.inputs.size()},
                  {"outputs", signature.outputs.size()},
                  {"conventions", {{"encoding", name_of(Encoding::plus_minus)}, {"scale", name_of(Scale::raw)}}}};
        describe_output_options(json["conventions"], input_.output_options());
        describe_execution(json, execution_);
        for (const OutputReport& report : reports_) {
            Json result{{"output", report.output}, {"name", name(report)}, {"variables", nullptr}};
            for (const Property property : wanted_) {
                result[name_of(property)] = nullptr;
            }
            for (const Figure& figure : report.figures) {
                result["variables"] = report.variables;
                std::visit([&](const auto& value) { result[name_of(figure.property)] = value; }, figure.value);
            }
            json["results"].push_back(std::move(result));
        }
        json["refusals"] = refusals_;
        return json;
    }

    void write_csv(Output& output) const {
        output << "output,name,variables";
        for (const Property property : wanted_) {
            output << ',' << name_of(property);
        }
        for (const OutputReport& report : reports_) {
            output << fmt::format("\n{},{},{}", report.output, csv_text(name(report)),
                                  csv_text(joined(report.variables, " ")));
            for (std::size_t i = 0; i < wanted_.size(); ++i) {
                const bool is_list =
                    report.refusal.empty() && std::holds_alternative<IntegerVector>(report.figures[i].value);
                const std::string cell = report.refusal.empty() ? format_value(report.figures[i].value) : "";
                output << ',' << (is_list ? "[" + cell + "]" : cell);
            }
        }
        output << '\n';
    }

    void write_text(Output& output) const {
        const Signature& signature = source_->signature();
        Rows rows{{fmt::format("{}: {}, {}", signature.name, counted(signature.inputs.size(), "input"),
                               counted(signature.outputs.size(), "output"))}};
        for (const OutputReport& report : reports_) {
            rows.insert(rows.end(), {{}, {fmt::format("Output {}: {}", report.output, name(report))}});
            if (report.refusal.empty()) {
                rows.push_back({"  Variables, lowest bit first", joined(report.variables, " ")});
            } else {
                rows.push_back({"  Refused", report.refusal});
            }
            for (const Figure& figure : report.figures) {
                rows.push_back({fmt::format("  {}", label_of(figure.property)), format_value(figure.value)});
            }
        }
        write_columns(output, rows);
    }

    InputOptions input_;
    ComputeOptions compute_;
    ResultOptions result_;
    std::vector<Property> wanted_ = all_properties();
    SourcePointer source_;
    std::vector<OutputReport> reports_;
    std::vector<std::string> refusals_;
    Execution execution_;
};

} // namespace

std::unique_ptr<Command> analyze_command() {
    return std::make_unique<AnalyzeCommand>();
}

} // namespace dyadic::cli
