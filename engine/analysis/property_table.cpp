#include "engine/analysis/property_table.h"

#include "engine/analysis/algebraic_immunity.h"
#include "engine/analysis/meaning.h"
#include "engine/analysis/p_values.h"
#include "engine/analysis/polarity.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace dyadic {
namespace {

using Context = const PropertyContext&;

/// A formula in a report stops here. `dyadic transform reed-muller` gives all terms.
constexpr std::uint64_t most_terms = 1 << 16;

/// The affine function that a coefficient measures, with the constant that makes it agree most.
Json affine_function(Context c, const Peak& peak) {
    const std::string linear = mask_names(c.variables, peak.index, " + ", "");
    const std::string formula = linear.empty() ? (peak.value < 0 ? "1" : "0") : linear + (peak.value < 0 ? " + 1" : "");
    return {{"formula", formula}, {"mask", peak.index}, {"walsh", peak.value}};
}

Json shift(Context c, const Peak& peak) {
    return {{"flips", mask_names(c.variables, peak.index, " ", "")},
            {"shift", peak.index},
            {"autocorrelation", peak.value}};
}

/// The vanishing order, with the largest value at the next weight as its witness.
int order_with_witness(Context c, Profile profile, Json (*describe)(Context, const Peak&)) {
    const int order = vanishing_order(profile);
    if (order < c.f.variables()) {
        c.witness = describe(c, profile[order + 1].peak);
    }
    return order;
}

/// Whether no variable breaks the rule; the first that does is the witness.
bool holds_for_each_variable(Context c, bool (*breaks)(const Edges&)) {
    const std::vector<Edges>& edges = c.f.edges();
    const auto found = std::ranges::find_if(edges, breaks);
    if (found != edges.end()) {
        c.witness = {
            {"variable", c.variables[found - edges.begin()]}, {"rises", found->rising}, {"falls", found->falling}};
    }
    return found == edges.end();
}

Json nonlinearity(Context c) {
    if (c.f.has_walsh()) {
        c.witness = affine_function(c, peak_from(c.f.walsh_profile(), 0));
    }
    return nonlinearity_of(c.f.variables(), c.f.linearity());
}

Json resiliency_with_witness(Context c) {
    const Profile profile = c.f.walsh_profile();
    const int order = resiliency(profile);
    c.witness = affine_function(c, profile[std::min(order + 1, c.f.variables())].peak);
    return order;
}

Json absolute_indicator(Context c) {
    const Peak worst = peak_from(c.f.autocorrelation_profile(), 1);
    c.witness = worst.value == 0 ? Json() : shift(c, worst);
    return std::abs(worst.value);
}

bool is_bent(Context c) {
    const int n = c.f.variables();
    return n % 2 == 0 && std::abs(peak_from(c.f.walsh_profile(), 0).value) == std::int64_t{1} << (n / 2);
}

Json algebraic_immunity(Context c) {
    const Annihilator found = find_annihilator(c.f.table(), c.f.job());
    c.witness = {{"of", found.of_complement ? "f + 1" : "f"},
                 {"annihilator", polynomial_text(found.coefficients, c.variables, 0, most_terms)}};
    return found.degree;
}

Json linear_structures(Context c) {
    Json basis = Json::array();
    for (const Peak& peak : c.f.linear_structures()) {
        basis.push_back(shift(c, peak));
    }
    return basis;
}

Json essential_variables(Context c) {
    Json names = Json::array();
    for (std::size_t i = 0; i < c.variables.size(); ++i) {
        if (c.f.edges()[i].rising + c.f.edges()[i].falling != 0) {
            names.push_back(c.variables[i]);
        }
    }
    return names;
}

/// Pairs of an argument, in eighths from 0 to `last`, and a value.
Json curve(double last, const std::function<double(double)>& value) {
    Json points;
    for (int step = 0; step <= 8; ++step) {
        points.push_back({last * step / 8, value(last * step / 8)});
    }
    return points;
}

Json spectral_entropy(Context c) {
    double entropy = 0;
    for (const auto& [value, count] : c.f.walsh_distribution()) {
        const double share = std::pow(std::ldexp(static_cast<double>(value), -c.f.variables()), 2);
        entropy -= value == 0 ? 0 : static_cast<double>(count) * share * std::log2(share);
    }
    return entropy;
}

Json spectral_norms(Context c) {
    const WeightClass total = total_of(c.f.walsh_profile());
    const auto scaled = [&](double value) { return std::ldexp(value, -c.f.variables()); };
    return {{"l1", scaled(static_cast<double>(total.magnitudes))},
            {"l2", scaled(std::sqrt(static_cast<double>(total.squares())))},
            {"max", scaled(static_cast<double>(std::abs(total.peak.value)))}};
}

Json best_approximations(Context c) {
    const int n = c.f.variables();
    Json list = Json::array();
    for (const Peak& peak : c.f.best_approximations(c.request.approximations)) {
        Json entry = affine_function(c, peak);
        const double log10_p = log10_p_value(n, peak.value);
        entry["probability"] = agreement(n, std::abs(peak.value));
        entry["log10_p"] = log10_p;
        entry["log10_p_corrected"] = corrected_log10_p(n, log10_p);
        list.push_back(std::move(entry));
    }
    return list;
}

Json cheapest_polarity(Context c) {
    const BestPolarity best = best_polarity(c.f.table(), c.f.job());
    return {{"polarity", best.polarity},
            {"terms", weight(best.coefficients)},
            {"method", best.exhaustive ? "exhaustive" : "heuristic"},
            {"formula", polynomial_text(best.coefficients, c.variables, best.polarity, most_terms)}};
}

using enum Needs;

constexpr Property properties[] = {
    {{"weight", "Weight", "The number of points with value 1."},
     table,
     [](Context c) -> Json { return weight(c.f.table()); }},
    {{"is_balanced", "Balanced", "Half of the points have value 1."},
     table,
     [](Context c) -> Json { return 2 * weight(c.f.table()) == c.f.table().size(); }},
    {{"degree", "Degree", "The most variables in a term of the ANF; -1 for the constant 0."},
     table,
     [](Context c) -> Json { return c.f.degree(); }},
    {{"nonlinearity", "Nonlinearity", "The distance to the nearest affine function: (2^n - max |W|) / 2."},
     linearity,
     nonlinearity},
    {{"first_order_walsh", "First-order Walsh",
      "W at 1, 2, 4, ...: agreements minus disagreements with each single variable."},
     walsh,
     [](Context c) -> Json { return c.f.first_order_walsh(); }},
    {{"correlation_immunity", "Correlation immunity", "No set of this many inputs tells anything about the output."},
     walsh,
     [](Context c) -> Json { return order_with_witness(c, c.f.walsh_profile(), affine_function); }},
    {{"resiliency", "Resiliency", "The correlation immunity of a balanced function; otherwise -1."},
     walsh,
     resiliency_with_witness},
    {{"is_bent", "Bent", "All Walsh coefficients have one magnitude."},
     walsh,
     [](Context c) -> Json { return is_bent(c); }},
    {{"dual", "Dual", "Of a bent function, in hex: 1 where W is negative."},
     walsh,
     [](Context c) { return is_bent(c) ? Json(hex_text(c.f.walsh_signs())) : Json(); },
     16},
    {{"is_plateaued", "Plateaued", "All non-zero Walsh coefficients have one magnitude."},
     walsh,
     [](Context c) -> Json { return is_plateaued(c.f.walsh_profile()); }},
    {{"algebraic_immunity", "Algebraic immunity", "The least degree of an annihilator of f or of its complement."},
     table,
     algebraic_immunity,
     12,
     require_immunity_variables},
    {{"absolute_indicator", "Absolute indicator",
      "The largest magnitude of the autocorrelation, away from the shift 0."},
     autocorrelation,
     absolute_indicator},
    {{"sum_of_squares", "Sum of squares", "Of the whole autocorrelation."},
     autocorrelation,
     [](Context c) -> Json { return fmt::format("{}", total_of(c.f.autocorrelation_profile()).squares()); }},
    {{"strict_avalanche", "Strict avalanche", "Flipping any one input flips the output half of the time."},
     table,
     [](Context c) -> Json {
         return std::ranges::all_of(influences(c.f.edges()), [](double share) { return share == 0.5; });
     }},
    {{"propagation_degree", "Propagation degree", "Flipping up to this many inputs flips the output half of the time."},
     autocorrelation,
     [](Context c) -> Json { return order_with_witness(c, c.f.autocorrelation_profile(), shift); }},
    {{"linear_structures", "Linear structures", "A basis of the shifts that always keep, or always flip, the output."},
     autocorrelation,
     linear_structures},
    {{"is_monotone", "Monotone", "Raising an input never lowers the output."},
     table,
     [](Context c) -> Json { return holds_for_each_variable(c, [](const Edges& e) { return e.falling != 0; }); }},
    {{"is_unate", "Unate", "Each input moves the output in only one direction."},
     table,
     [](Context c) -> Json {
         return holds_for_each_variable(c, [](const Edges& e) { return e.falling != 0 && e.rising != 0; });
     }},
    {{"is_symmetric", "Symmetric", "The output depends only on how many inputs are 1."},
     table,
     [](Context c) -> Json { return is_symmetric(c.f.table()); }},
    {{"essential_variables", "Variables that matter", "Those on which the output depends."},
     table,
     essential_variables},
    {{"influences", "Influences", "For each input, the probability that flipping it flips the output."},
     table,
     [](Context c) -> Json { return influences(c.f.edges()); }},
    {{"total_influence", "Total influence", "The sum of the influences: the average sensitivity."},
     table,
     [](Context c) -> Json {
         const std::vector<double> all = influences(c.f.edges());
         return std::accumulate(all.begin(), all.end(), 0.0);
     }},
    {{"weight_by_degree", "Weight by degree", "The share of the squared Fourier coefficients at each degree."},
     walsh,
     [](Context c) -> Json { return weight_by_degree(c.f.walsh_profile()); }},
    {{"noise_stability", "Noise stability",
      "Pairs of rho and the correlation of f at two points that are rho-correlated."},
     walsh,
     [](Context c) { return curve(1, [&](double rho) { return noise_stability(c.f.walsh_profile(), rho); }); }},
    {{"noise_sensitivity", "Noise sensitivity",
      "Pairs of a probability of flipping each input, and that of the output flipping."},
     walsh,
     [](Context c) {
         return curve(0.5, [&](double flip) { return (1 - noise_stability(c.f.walsh_profile(), 1 - 2 * flip)) / 2; });
     }},
    {{"spectral_entropy", "Spectral entropy", "Of the squared Fourier coefficients, in bits."},
     walsh,
     spectral_entropy},
    {{"sparsity", "Sparsity", "The number of non-zero Walsh coefficients."},
     walsh,
     [](Context c) -> Json { return total_of(c.f.walsh_profile()).nonzero; }},
    {{"spectral_norms", "Spectral norms", "Of the Fourier coefficients W / 2^n."}, walsh, spectral_norms},
    {{"walsh_distribution", "Walsh distribution", "Pairs of a value and how often it occurs."},
     walsh,
     [](Context c) -> Json { return c.f.walsh_distribution(); }},
    {{"autocorrelation_distribution", "Autocorrelation distribution", "Pairs of a value and how often it occurs."},
     autocorrelation,
     [](Context c) -> Json { return c.f.autocorrelation_distribution(); }},
    {{"best_approximations", "Best approximations",
      "The nearest affine functions, and how unlikely each is by chance."},
     walsh,
     best_approximations},
    {{"best_polarity", "Best polarity", "The fixed-polarity Reed-Muller form with the fewest terms."},
     table,
     cheapest_polarity,
     14},
    {{"polarity_costs", "Terms by polarity", "The number of terms of the Reed-Muller form at each polarity."},
     table,
     [](Context c) -> Json { return polarity_costs(c.f.table(), c.f.job()); },
     8,
     require_polarity_variables},
};

} // namespace

std::span<const Property> property_table() {
    return properties;
}

} // namespace dyadic
