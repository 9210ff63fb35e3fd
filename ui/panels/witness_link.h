#pragma once

#include "engine/analysis/figure.h"
#include "ui/document/document.h"

namespace dyadic::ui {

/// Where a figure can be seen.
struct WitnessLink {
    /// Empty if nowhere.
    QString view;
    Marks marks;
};

inline WitnessLink witnessLink(const Figure& figure, const Function& function) {
    const bool listsWitnesses = figure.value.is_array() && !figure.value.empty() && figure.value.front().is_object();
    const Json& witness = listsWitnesses ? figure.value.front() : figure.witness;
    const auto number = [&](const char* key) { return witness.at(key).get<std::uint64_t>(); };
    if (witness.contains("mask")) {
        return {"walsh", {number("mask")}};
    }
    if (witness.contains("shift")) {
        return {"autocorrelation", {number("shift")}};
    }
    if (witness.contains("a")) {
        const char* table = witness.contains("walsh") ? "lat" : (figure.name.starts_with("boomerang") ? "bct" : "ddt");
        return {table, {number("a"), number("b")}};
    }
    if (witness.contains("variable")) {
        const auto place = std::ranges::find(function.variables, witness.at("variable").get<std::string>());
        return {"influences", {pow2(static_cast<int>(place - function.variables.begin()))}};
    }
    static const std::map<std::string, QString> views{{"degree", "reed-muller"},
                                                      {"first_order_walsh", "walsh"},
                                                      {"is_bent", "histogram"},
                                                      {"is_plateaued", "histogram"},
                                                      {"walsh_distribution", "histogram"},
                                                      {"sum_of_squares", "autocorrelation"},
                                                      {"influences", "influences"},
                                                      {"total_influence", "influences"},
                                                      {"strict_avalanche", "influences"},
                                                      {"essential_variables", "influences"},
                                                      {"weight_by_degree", "degrees"},
                                                      {"noise_stability", "noise"},
                                                      {"noise_sensitivity", "noise"},
                                                      {"best_polarity", "polarity"},
                                                      {"polarity_costs", "polarity"},
                                                      {"autocorrelation_distribution", "autocorrelation"},
                                                      {"lap", "lat"},
                                                      {"nonlinearity", "lat"},
                                                      {"dap", "ddt"}};
    const auto found = views.find(figure.name);
    return {found != views.end() ? found->second : QString()};
}

} // namespace dyadic::ui
