#include "app/cli/commands/commands.h"
#include "app/cli/figures.h"
#include "app/cli/input_options.h"
#include "app/cli/team_options.h"
#include "engine/analysis/sbox/sbox_report.h"
#include "engine/io/write/matrix_export.h"

#include <fmt/format.h>

namespace dyadic::cli {
namespace {

/// In the order of SBoxTable.
constexpr std::array definitions{"half the sum of (-1)^(a.x + b.S(x))", "the number of x with S(x) + S(x + a) = b",
                                 "the number of x with S^-1(S(x) + b) + S^-1(S(x + a) + b) = a",
                                 "the sum of (-1)^(b.(S(x) + S(x + a)))", "half the sum of (-1)^(b.(S(x) + S(x + a)))"};

class SBoxCommand final : public Command {
public:
    explicit SBoxCommand(const Placement& placement) : compute_(placement) {}

    void declare(Options& options) override {
        options.choice<SBoxTable>("--table", "Also give this table, with rows a and columns b", table_);
        options.list("--only", "FIELD", fmt::format("Compute only these: {}", fmt::join(sbox_figure_names(), ", ")),
                     names_, std::identity());
        input_.declare(options);
        compute_.declare_team(options);
        result_.declare_for_values(options);
    }

    ExitStatus run() override {
        const ExportOptions options = result_.export_options();
        // These formats have room for a table or for the figures, and not for both.
        const bool holds_one = options.format != TableFormat::json && options.format != TableFormat::text;
        if (!table_ && holds_one && options.format != TableFormat::csv) {
            throw InputError("this format holds a table, and none is named", "Add --table");
        }
        if (compute_.leads()) {
            result_.require_destination();
        }
        compute_.require_readable(input_.path());
        const JobContext job = compute_.start_team_job();
        input_.prefer(NumbersAs::table);
        const SourcePointer source = input_.read(job.part(0, 0)).source;
        const std::vector<std::size_t> outputs = input_.outputs(*source);
        require_within_limits(source->signature(), outputs.size(), holds_one);
        const SBox box = make_sbox(*source, outputs, input_.output_options(), job.part(0, 0));
        say_completion("In the box", box.completion);
        const Execution execution = compute_.run_team(sbox_workload(box.inputs, box.outputs), job,
                                                      [&](const Team& team) { compute(team, box, holds_one, job); });
        if (!compute_.leads()) {
            return done;
        }

        if (box.completion.dont_cares != 0) {
            figures_.push_back(completion_figure(box.completion));
        }
        std::vector<std::string> refusals;
        collect_refusals(figures_, "", refusals);
        Json json = result_header(source->signature().name, {{"inputs", box.inputs}, {"outputs", box.outputs}},
                                  conventions(options), input_.output_options(), execution);
        add_figures(json, figures_);
        json["refusals"] = refusals;
        Rows rows{{fmt::format("{}: {} to {} bits", source->signature().name, box.inputs, box.outputs)}};
        add_figures(rows, figures_);

        if (!table_ || cells_.empty()) {
            options.format == TableFormat::csv ? write_csv() : result_.write_report(json, rows);
            return refusals.empty() ? done : partly_refused;
        }
        const std::string completion = completion_text(box.completion);
        const std::string caption =
            fmt::format("{} of {}: row a, column b holds {}; scale {}{}.", name_of(*table_), source->signature().name,
                        definitions.at(static_cast<std::size_t>(*table_)), name_of(options.scale),
                        completion.empty() ? "" : "; " + completion);
        if (options.format == TableFormat::text) {
            write_file("-", [&](Output& output) { write_columns(output, rows); });
        }
        export_matrix(result_.destination(), {std::move(cells_), pow2(box.outputs), caption}, json, options,
                      job.part(0.9, 1));
        return refusals.empty() ? done : partly_refused;
    }

private:
    /// Before any table is computed.
    void require_within_limits(const Signature& signature, std::size_t outputs, bool holds_one) const {
        require_sbox_size(signature, outputs);
        const auto inputs = static_cast<int>(signature.inputs.size());
        if (table_ && holds_one) {
            require_sbox_table(*table_, inputs, static_cast<int>(outputs));
        } else {
            require_sbox_figures(names_, inputs, static_cast<int>(outputs));
        }
    }

    void compute(const Team& team, const SBox& box, bool holds_one, const JobContext& job) {
        figures_ = table_ && holds_one
                       ? std::vector<Figure>()
                       : sbox_report(team, box, names_, compute_.algorithm(), job.part(0, table_ ? 0.6 : 1));
        try {
            cells_ = table_ && team.leads()
                         ? sbox_table(team.first(), box, *table_, compute_.algorithm(), job.part(0.6, 0.9))
                         : IntegerVector();
        } catch (const LimitError& error) {
            if (holds_one) {
                throw;
            }
            figures_.push_back({.name = "table", .label = "Table", .refusal = error.what()});
        }
    }

    Json conventions(const ExportOptions& options) const {
        Json json{{"order", "natural"}, {"encoding", "pm1"}, {"output_order", "first-is-lowest-bit"}};
        if (table_) {
            json.update({{"table", name_of(*table_)},
                         {"cell", definitions.at(static_cast<std::size_t>(*table_))},
                         {"scale", name_of(options.scale)},
                         {"selection", name_of(options.selection)}});
        }
        return json;
    }

    void write_csv() const {
        result_.write([&](Output& output) {
            output << "figure,value\n";
            for (const Figure& figure : figures_) {
                output << figure.name << ',' << csv_value(figure.value) << '\n';
            }
        });
    }

    InputOptions input_;
    TeamOptions compute_;
    ResultOptions result_;
    std::optional<SBoxTable> table_;
    std::vector<std::string> names_;
    std::vector<Figure> figures_;
    IntegerVector cells_;
};

} // namespace

CommandEntry sbox_command(const Placement& placement) {
    return {"sbox", "The criteria and tables of an S-box", std::make_unique<SBoxCommand>(placement)};
}

} // namespace dyadic::cli
