#include "engine/report/function_report.h"

#include "engine/analysis/properties.h"
#include "engine/analysis/sbox/sbox_report.h"
#include "engine/report/function_charts.h"

#include <fmt/core.h>

namespace dyadic {
namespace {

constexpr int most_polarity_variables = 14;

TextTable figure_table(const std::vector<Figure>& figures) {
    constexpr std::size_t most_items = 12;
    TextTable table{{"Figure", "Value", "Witness"}};
    for (const Figure& figure : figures) {
        if (!figure.value.is_null() || !figure.refusal.empty()) {
            table.push_back(
                {figure.label,
                 figure.refusal.empty() ? shortened(format_value(figure.value, most_items)) : figure.refusal,
                 figure.witness.is_null() ? "" : shortened(format_value(figure.witness, most_items))});
        }
    }
    return table;
}

/// A small table in full; of a larger one, how often each entry occurs.
TextTable cell_table(Backend& backend, const SBox& box, SBoxTable kind, const JobContext& job) {
    constexpr int most_listed_bits = 4;
    const IntegerVector cells = sbox_table(backend, box, kind, Algorithm::automatic, job);
    if (std::max(box.inputs, box.outputs) > most_listed_bits) {
        Distribution counts;
        for (const std::int64_t cell : cells) {
            ++counts[std::abs(cell)];
        }
        return {{"Magnitudes of the entries, each with its number of cells"}, {shortened(format_value(counts))}};
    }
    TextTable table{{"a \\ b"}};
    for (std::uint64_t i = 0; i < cells.size(); ++i) {
        if (i < pow2(box.outputs)) {
            table.front().push_back(fmt::format("{:x}", i));
        }
        if (i % pow2(box.outputs) == 0) {
            table.push_back({fmt::format("{:x}", i >> box.outputs)});
        }
        table.back().push_back(std::to_string(cells[i]));
    }
    return table;
}

template <class Make>
void add_or_explain(Report& report, const Make& make) {
    try {
        report.blocks.emplace_back(make());
    } catch (const LimitError& error) {
        report.blocks.emplace_back(std::string(error.what()));
    }
}

} // namespace

Report function_report(Backend& backend, const Function& function, const SBox* box, const std::string& name,
                       const JobContext& job) {
    Report report{name};
    report.blocks.emplace_back(fmt::format("{}, from the lowest bit of the index: {}. Computed by Dyadic {} on {}.",
                                           counted(function.variables.size(), "variable"),
                                           joined(function.variables, " "), DYADIC_VERSION, backend.device().name));
    report.blocks.insert(report.blocks.end(), function.notes.begin(), function.notes.end());
    if (const Completion completion = box != nullptr ? box->completion : completion_of(function);
        completion.dont_cares != 0) {
        report.blocks.emplace_back("In all that follows, " + completion_text(completion) + ".");
    }
    if (box != nullptr) {
        report.blocks.emplace_back(Heading{fmt::format("The S-box, from {} to {} bits", box->inputs, box->outputs)});
        report.blocks.emplace_back(
            figure_table(sbox_report(backend, *box, {}, Algorithm::automatic, job.part(0, 0.2))));
        for (const auto& [kind, title] : {std::pair(SBoxTable::lat, "LAT"),
                                          {SBoxTable::ddt, "DDT"},
                                          {SBoxTable::bct, "BCT"},
                                          {SBoxTable::act, "ACT"}}) {
            report.blocks.emplace_back(Heading{title});
            add_or_explain(report, [&, table = kind] { return cell_table(backend, *box, table, job.unwatched()); });
        }
    }
    if (function.is_boolean()) {
        report.blocks.emplace_back(Heading{"Figures of " + function.name});
        FunctionAnalysis analysis(backend, function.table(), Algorithm::automatic, job.part(0.2, 0.6));
        add_or_explain(report, [&] { return figure_table(compute_properties(analysis, function.variables, {})); });
        analysis.set_job(job.part(0.6, 0.7));
        for (const FunctionChart kind : {FunctionChart::histogram, FunctionChart::influences, FunctionChart::degrees,
                                         FunctionChart::noise, FunctionChart::polarity}) {
            if (kind != FunctionChart::polarity || function.variable_count() <= most_polarity_variables) {
                add_or_explain(report,
                               [&] { return function_chart(kind, analysis, function.variables, function.name); });
            }
        }
    }
    report.blocks.emplace_back(Heading{"Spectra of " + function.name});
    constexpr int kinds = static_cast<int>(SpectrumKind::autocorrelation) + 1;
    for (int index = 0; index < kinds; ++index) {
        const auto kind = static_cast<SpectrumKind>(index);
        const JobContext step = job.part(0.7, 1).step(index, kinds);
        if (function.is_boolean() || kind != SpectrumKind::reed_muller) {
            add_or_explain(report, [&] {
                return spectrum_chart({compute_spectrum(backend, function, {kind}, step), step.part(1, 1)},
                                      step.part(1, 1));
            });
        }
    }
    return report;
}

} // namespace dyadic
