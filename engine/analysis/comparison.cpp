#include "engine/analysis/comparison.h"

#include "engine/analysis/function_analysis.h"

namespace dyadic {
namespace {

/// What f(Ax + b) shares with f. Adding an affine function keeps the last two, and a degree above 1.
struct Invariants {
    std::uint64_t weight;
    int degree;
    Distribution walsh;
    Distribution autocorrelation;
};

Distribution magnitudes(const Distribution& values) {
    Distribution result;
    for (const auto& [value, count] : values) {
        result[std::abs(value)] += count;
    }
    return result;
}

Invariants invariants_of(Backend& backend, const TruthTable& table, Algorithm algorithm, const JobContext& job) {
    FunctionAnalysis f(backend, table, algorithm, job);
    return {weight(table), f.degree(), magnitudes(f.walsh_distribution()), f.autocorrelation_distribution()};
}

Figure verdict(std::string name, std::string label, const Invariants& f, const Invariants& g, bool extended) {
    const auto degree = [&](const Invariants& each) { return extended ? std::max(1, each.degree) : each.degree; };
    const std::pair<const char*, bool> tests[] = {
        {"weight", !extended && f.weight != g.weight},
        {"degree", degree(f) != degree(g)},
        {"Walsh magnitudes", f.walsh != g.walsh},
        {"autocorrelation values", extended ? magnitudes(f.autocorrelation) != magnitudes(g.autocorrelation)
                                            : f.autocorrelation != g.autocorrelation}};
    for (const auto& [invariant, differs] : tests) {
        if (differs) {
            return {std::move(name), std::move(label), "different", {{"invariant", invariant}}};
        }
    }
    return {std::move(name), std::move(label), "undecided"};
}

/// The first index of the greatest value. The peak would not do: it may be the most negative one.
Peak greatest(const Spectrum& spectrum, const JobContext& job) {
    const std::uint64_t length = std::min(spectrum.size(), pow2(12));
    const auto extremes = std::get<IntegerVector>(spectrum.extremes({0, length, spectrum.size() / length}, job));
    const std::uint64_t first =
        static_cast<std::uint64_t>(std::ranges::max_element(extremes) - extremes.begin()) / 2 * length;
    const auto values = std::get<IntegerVector>(spectrum.read(first, length, job));
    const auto best = std::ranges::max_element(values);
    return {first + (best - values.begin()), *best};
}

} // namespace

std::vector<Figure> compare_functions(Backend& backend, const Function& first, const Function& second,
                                      Algorithm algorithm, const JobContext& job) {
    const TruthTable& f = first.table();
    const TruthTable& g = second.table();
    const auto points = static_cast<std::int64_t>(f.size());
    std::vector<Figure> figures;
    {
        const Spectrum correlation =
            compute_spectrum(backend, first, {.kind = SpectrumKind::cross_correlation, .algorithm = algorithm},
                             job.part(0, 0.3), &second);
        const std::int64_t unshifted = std::get<IntegerVector>(correlation.read(0, 1, job)).front();
        const Peak best = greatest(correlation, job.part(0.3, 0.3));
        figures = {{"distance", "Distance", (points - unshifted) / 2},
                   {"correlation", "Correlation", unshifted},
                   {"best_shift",
                    "Best shift",
                    {{"shift", best.index}, {"distance", (points - best.value) / 2}, {"correlation", best.value}}}};
    }
    const Invariants ours = invariants_of(backend, f, algorithm, job.part(0.3, 0.65));
    const Invariants theirs = invariants_of(backend, g, algorithm, job.part(0.65, 1));
    figures.push_back(verdict("affine_equivalence", "Up to an affine change of inputs", ours, theirs, false));
    figures.push_back(verdict("extended_affine_equivalence", "Up to that and an affine term", ours, theirs, true));
    return figures;
}

} // namespace dyadic
