#include "engine/analysis/screening.h"

#include "engine/analysis/function_analysis.h"
#include "engine/analysis/sbox/differential.h"
#include "engine/analysis/sbox/linear.h"
#include "engine/core/parallel.h"

#include <algorithm>

namespace dyadic {
namespace {

bool names_any(std::span<const std::string> names, std::initializer_list<std::string_view> some) {
    return std::ranges::find_first_of(names, some) != names.end();
}

using Scorers = std::map<std::string_view, std::function<std::int64_t(std::size_t)>>;

std::vector<IntegerVector> tabulate(const Scorers& scorers, std::span<const std::string> names, std::size_t count,
                                    const JobContext& job) {
    std::vector<IntegerVector> scores(names.size(), IntegerVector(count));
    for (std::size_t k = 0; k < names.size(); ++k) {
        parallel_ranges(job.part(1, 1), count, std::clamp<std::uint64_t>(count / 4 / job.threads(), 1, 256),
                        [&, &score = scorers.at(names[k])](std::uint64_t first, std::uint64_t last, int) {
                            for (std::uint64_t i = first; i < last; ++i) {
                                scores[k][i] = score(i);
                            }
                        });
    }
    return scores;
}

} // namespace

std::span<const Criterion> function_criteria() {
    static constexpr Criterion criteria[] = {{"weight", true, true},          {"degree", true, true},
                                             {"nonlinearity", true, true},    {"correlation_immunity", true, true},
                                             {"resiliency", true, true},      {"absolute_indicator", false, true},
                                             {"sum_of_squares", false, true}, {"propagation_degree", true, false}};
    return criteria;
}

std::span<const Criterion> sbox_criteria() {
    static constexpr Criterion criteria[] = {{"is_permutation", true, true},
                                             {"nonlinearity", true, true},
                                             {"differential_uniformity", false, true},
                                             {"min_degree", true, true},
                                             {"max_degree", true, true},
                                             {"fixed_points", false, true},
                                             {"boomerang_uniformity", false, false},
                                             {"differential_branch_number", true, false},
                                             {"linear_branch_number", true, false}};
    return criteria;
}

std::vector<IntegerVector> score_functions(Backend& device, std::span<const TruthTable> tables,
                                           std::span<const std::string> names, Algorithm algorithm,
                                           const JobContext& job) {
    const int n = tables.front().variables();
    const Shape shape{n, tables.size()};
    std::vector<std::uint64_t> words;
    for (const TruthTable& table : tables) {
        words.insert(words.end(), table.words().begin(), table.words().end());
    }
    Backend& backend = backend_for_analyses(device, shape, algorithm, job);
    const Buffer bits = backend.share(words);
    const bool needs_immunity = names_any(names, {"correlation_immunity", "resiliency"});
    const bool needs_shifts = names_any(names, {"absolute_indicator", "sum_of_squares", "propagation_degree"});
    const auto degrees =
        names_any(names, {"degree"}) ? algebraic_degrees(backend, shape, bits, algorithm, job) : std::vector<int>();
    const auto largest =
        names_any(names, {"nonlinearity"}) ? backend.linearities(shape, bits, algorithm, job) : IntegerVector();
    const Buffer spectra =
        needs_immunity || needs_shifts ? walsh_spectra(backend, shape, bits, algorithm, job) : Buffer();
    const auto walsh = needs_immunity ? backend.weight_classes(shape, spectra, job) : std::vector<WeightClass>();
    const auto shifts =
        needs_shifts ? backend.weight_classes(shape, autocorrelations(backend, shape, spectra, algorithm, job), job)
                     : std::vector<WeightClass>();
    return tabulate(
        {{"weight", [&](auto i) { return static_cast<std::int64_t>(weight(tables[i])); }},
         {"degree", [&](auto i) { return degrees[i]; }},
         {"nonlinearity", [&](auto i) { return nonlinearity_of(n, largest[i]); }},
         {"correlation_immunity", [&](auto i) { return vanishing_order(profile_of(walsh, n, i)); }},
         {"resiliency", [&](auto i) { return resiliency(profile_of(walsh, n, i)); }},
         {"absolute_indicator", [&](auto i) { return std::abs(peak_from(profile_of(shifts, n, i), 1).value); }},
         {"sum_of_squares",
          [&](auto i) { return static_cast<std::int64_t>(total_of(profile_of(shifts, n, i)).squares()); }},
         {"propagation_degree", [&](auto i) { return vanishing_order(profile_of(shifts, n, i)); }}},
        names, tables.size(), job);
}

std::vector<IntegerVector> score_sboxes(Backend& backend, std::span<const SBox> boxes,
                                        std::span<const std::string> names, Algorithm algorithm,
                                        const JobContext& job) {
    const auto largest =
        names_any(names, {"nonlinearity"}) ? linearities(backend, boxes, algorithm, job) : std::vector<Linearity>();
    return tabulate(
        {{"is_permutation", [&](auto i) { return is_permutation(boxes[i]) ? 1 : 0; }},
         {"nonlinearity", [&](auto i) { return nonlinearity_of(boxes[i].inputs, largest[i].value); }},
         {"differential_uniformity",
          [&](auto i) { return summarise_differences(backend, boxes[i], job).uniformity.value; }},
         {"min_degree", [&](auto i) { return component_degrees(boxes[i]).least; }},
         {"max_degree", [&](auto i) { return component_degrees(boxes[i]).greatest; }},
         {"fixed_points", [&](auto i) { return std::ssize(fixed_points(boxes[i])); }},
         {"boomerang_uniformity",
          [&](auto i) {
              return is_permutation(boxes[i]) ? boomerang_uniformity(backend, boxes[i], job).value : no_score;
          }},
         {"differential_branch_number",
          [&](auto i) { return summarise_differences(backend, boxes[i], job).branch_number; }},
         {"linear_branch_number", [&](auto i) { return linear_branch_number(backend, boxes[i], algorithm, job); }}},
        names, boxes.size(), job);
}

} // namespace dyadic
