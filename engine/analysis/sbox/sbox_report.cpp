#include "engine/analysis/sbox/sbox_report.h"

#include "engine/analysis/function_analysis.h"
#include "engine/analysis/sbox/differential.h"
#include "engine/analysis/sbox/linear.h"

#include <cmath>
#include <numeric>

namespace dyadic {
namespace {

/// The work that figures share, each part done at its first use.
struct Study {
    const Team& team;
    Backend& backend;
    const SBox& box;
    Algorithm algorithm;
    JobContext job;
    Json witness;
    std::vector<TruthTable> known_bits;
    Linearity known_linearity;
    DifferentialSummary known_differences;

    const std::vector<TruthTable>& bits() {
        if (known_bits.empty()) {
            known_bits = coordinates(box);
        }
        return known_bits;
    }

    const Linearity& linearity() {
        if (known_linearity.value == 0) {
            known_linearity = linearity_of(team, box, algorithm, job);
        }
        return known_linearity;
    }

    const DifferentialSummary& differences() {
        if (known_differences.uniformity.value == 0) {
            known_differences = summarise_differences(team, box, job);
        }
        return known_differences;
    }

    TruthTable component(std::uint64_t mask) {
        TruthTable table(box.inputs);
        std::ranges::copy(component_words(bits(), {&mask, 1}), table.words().begin());
        return table;
    }

    std::int64_t nonlinearity(std::uint64_t mask) {
        const TruthTable table = component(mask);
        return nonlinearity_of(box.inputs, FunctionAnalysis(backend, table, algorithm, job).linearity());
    }

    /// Calls `body` with each output mask of two bits.
    template <class Body>
    void for_pairs(const Body& body) const {
        for (int j = 0; j < box.outputs; ++j) {
            for (int k = 0; k < j; ++k) {
                body(pow2(j) | pow2(k));
            }
        }
    }

    std::int64_t with_cell(const TableMaximum& maximum) {
        witness = {{"a", maximum.a}, {"b", maximum.b}};
        return maximum.value;
    }
};

Json spread(const RealVector& values) {
    if (values.empty()) {
        return {};
    }
    const auto [least, greatest] = std::ranges::minmax(values);
    return {{"min", least},
            {"mean", std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size())},
            {"max", greatest}};
}

Json linearity_with_witness(Study& s) {
    const TruthTable table = s.component(s.linearity().output_mask);
    const Peak peak = FunctionAnalysis(s.backend, table, s.algorithm, s.job).best_approximations(1).front();
    s.witness = {{"a", peak.index}, {"b", s.linearity().output_mask}, {"walsh", peak.value}};
    return s.linearity().value;
}

/// Row i, column j: the probability that flipping input i flips output j.
std::vector<RealVector> sac_matrix(Study& s) {
    std::vector<RealVector> matrix(s.box.inputs);
    for (const TruthTable& bit : s.bits()) {
        const RealVector column = influences(count_edges(bit, s.job));
        for (int i = 0; i < s.box.inputs; ++i) {
            matrix[i].push_back(column[i]);
        }
    }
    return matrix;
}

Json sac(Study& s) {
    RealVector all;
    for (const RealVector& row : sac_matrix(s)) {
        all.insert(all.end(), row.begin(), row.end());
    }
    return spread(all);
}

Json bic_sac(Study& s) {
    RealVector means;
    s.for_pairs([&](std::uint64_t mask) {
        means.push_back(spread(influences(count_edges(s.component(mask), s.job))).at("mean"));
    });
    return spread(means);
}

Json bic_nonlinearity(Study& s) {
    RealVector values;
    s.for_pairs([&](std::uint64_t mask) { values.push_back(static_cast<double>(s.nonlinearity(mask))); });
    return spread(values);
}

Json coordinate_nonlinearities(Study& s) {
    IntegerVector values(s.box.outputs);
    std::ranges::generate(values, [&, j = 0]() mutable { return s.nonlinearity(pow2(j++)); });
    return values;
}

struct Entry {
    FigureInfo info;
    Json (*compute)(Study&);
    /// Throws LimitError if the size alone rules the figure out.
    void (*require_size)(int inputs, int outputs) = nullptr;
};

constexpr Entry entries[] = {
    {{"is_permutation", "Permutation", "Every output occurs exactly once."},
     [](Study& s) -> Json { return is_permutation(s.box); }},
    {{"fixed_points", "Fixed points", "The x with S(x) = x."}, [](Study& s) -> Json { return fixed_points(s.box); }},
    {{"nonlinearity", "Nonlinearity", "The least distance of any component to an affine function."},
     [](Study& s) -> Json { return nonlinearity_of(s.box.inputs, s.linearity().value); },
     require_linearity_size},
    {{"linearity", "Linearity", "The largest |W| of any component: twice the peak of the LAT."},
     linearity_with_witness,
     require_linearity_size},
    {{"differential_uniformity", "Differential uniformity",
      "The most inputs for which one input difference gives one output difference."},
     [](Study& s) -> Json { return s.with_cell(s.differences().uniformity); },
     require_differences_size},
    {{"boomerang_uniformity", "Boomerang uniformity",
      "The peak of a permutation's BCT, away from its first row and column."},
     [](Study& s) {
         return is_permutation(s.box) ? Json(s.with_cell(boomerang_uniformity(s.team, s.box, s.job))) : Json();
     }},
    {{"is_apn", "APN", "Almost perfect nonlinear: the differential uniformity is 2."},
     [](Study& s) -> Json { return s.box.inputs == s.box.outputs && s.differences().uniformity.value == 2; }},
    {{"min_degree", "Least degree", "The least algebraic degree of any component."},
     [](Study& s) -> Json { return component_degrees(s.box).least; }},
    {{"max_degree", "Greatest degree", "The greatest algebraic degree of any component."},
     [](Study& s) -> Json { return component_degrees(s.box).greatest; }},
    {{"differential_branch_number", "Differential branch number",
      "The fewest input and output bits in a possible differential."},
     [](Study& s) -> Json { return s.differences().branch_number; },
     require_differences_size},
    {{"linear_branch_number", "Linear branch number",
      "The fewest input and output bits in a biased linear approximation."},
     [](Study& s) -> Json { return linear_branch_number(s.backend, s.box, s.algorithm, s.job); }},
    {{"coordinate_nonlinearities", "Nonlinearity of each output bit",
      "These can all be higher than the nonlinearity of the box."},
     coordinate_nonlinearities},
    {{"sac", "SAC", "The chance that flipping one input flips one output; ideally a half."}, sac},
    {{"sac_matrix", "SAC matrix", "That chance for each input (rows) and each output (columns)."},
     [](Study& s) -> Json { return sac_matrix(s); }},
    {{"bic_sac", "BIC-SAC", "The same chance for the XOR of two outputs."}, bic_sac},
    {{"bic_nonlinearity", "BIC nonlinearity", "The nonlinearity of the XOR of two outputs."}, bic_nonlinearity},
    {{"lap", "LAP", "Linear approximation probability: the largest bias."},
     [](Study& s) -> Json { return std::ldexp(static_cast<double>(s.linearity().value), -s.box.inputs - 1); },
     require_linearity_size},
    {{"dap", "DAP", "Differential approximation probability: the largest share of inputs in a differential."},
     [](Study& s) -> Json { return std::ldexp(static_cast<double>(s.differences().uniformity.value), -s.box.inputs); },
     require_differences_size},
};

} // namespace

std::vector<std::string_view> sbox_figure_names() {
    std::vector<std::string_view> names(std::size(entries));
    std::ranges::transform(entries, names.begin(), [](const Entry& entry) { return entry.info.name; });
    return names;
}

const FigureInfo& sbox_figure_info(std::string_view name) {
    return entries[find_name(sbox_figure_names(), name, "field")].info;
}

void require_sbox_figures(std::span<const std::string> names, int inputs, int outputs) {
    for (const std::string& name : names) {
        const Entry& entry = entries[find_name(sbox_figure_names(), name, "field")];
        if (names.size() == 1 && entry.require_size != nullptr) {
            entry.require_size(inputs, outputs);
        }
    }
}

void require_sbox_table(SBoxTable table, int inputs, int outputs) {
    require_cells("the " + name_of(table), inputs + outputs, max_table_bits);
}

std::vector<Figure> sbox_report(const Team& team, const SBox& box, std::span<const std::string> names,
                                Algorithm algorithm, const JobContext& job) {
    const std::vector<std::string_view> known = sbox_figure_names();
    const std::vector<std::string_view> wanted =
        names.empty() ? known : std::vector<std::string_view>(names.begin(), names.end());
    Study study{team, team.first(), box, algorithm, job};
    std::vector<Figure> figures;
    for (const std::string_view name : wanted) {
        const Entry& entry = entries[find_name(known, name, "field")];
        study.job = job.step(figures.size(), wanted.size());
        Figure& figure = figures.emplace_back(Figure{std::string(entry.info.name), std::string(entry.info.label)});
        if (wanted.size() == 1) {
            figure.value = entry.compute(study);
        } else {
            compute_or_refuse(figure, [&] { return entry.compute(study); });
        }
        figure.witness = std::exchange(study.witness, Json());
    }
    return figures;
}

IntegerVector sbox_table(Backend& backend, const SBox& box, SBoxTable table, Algorithm algorithm,
                         const JobContext& job) {
    require_sbox_table(table, box.inputs, box.outputs);
    if (table == SBoxTable::ddt) {
        return difference_table(box, job);
    }
    if (table == SBoxTable::bct) {
        if (!is_permutation(box)) {
            throw LimitError("only a permutation has a BCT", "Choose another table");
        }
        return boomerang_table(box, job);
    }
    IntegerVector cells = component_table(backend, box, table != SBoxTable::lat, algorithm, job);
    for (std::int64_t& cell : cells) {
        cell /= table == SBoxTable::act ? 1 : 2;
    }
    return cells;
}

Workload sbox_workload(int inputs, int outputs, std::uint64_t boxes) {
    const Shape shape{inputs, inputs + outputs > max_summary_bits ? boxes : boxes << outputs};
    return {Operation::nonlinearity, shape, sizeof(std::int32_t) << inputs, shape.elements(ElementType::bits) * 8};
}

} // namespace dyadic
