#include "engine/analysis/properties.h"

#include "engine/analysis/correlation.h"
#include "engine/analysis/property_table.h"

#include <algorithm>

namespace dyadic {
namespace {

const Property& property_named(std::string_view name) {
    return property_table()[find_name(property_names(), name, "field")];
}

std::vector<const Property*> chosen(const PropertyRequest& request) {
    std::vector<const Property*> properties;
    for (const std::string_view name :
         request.names.empty() ? property_names()
                               : std::vector<std::string_view>(request.names.begin(), request.names.end())) {
        properties.push_back(&property_named(name));
    }
    return properties;
}

void require_size(const Property& property, int variables) {
    if (property.needs == Needs::autocorrelation) {
        (void)correlation_type(variables);
    }
    if (property.require_size != nullptr) {
        property.require_size(variables);
    }
}

/// Those whose limits the function keeps. If there is none, it throws the first one's LimitError.
std::vector<const Property*> computable(const PropertyRequest& request, int variables) {
    const std::vector<const Property*> asked = chosen(request);
    std::vector<const Property*> properties = asked;
    std::erase_if(properties, [&](const Property* property) {
        try {
            require_size(*property, variables);
            return false;
        } catch (const LimitError&) {
            return true;
        }
    });
    if (properties.empty()) {
        require_size(*asked.front(), variables);
    }
    return properties;
}

Needs most_needed(const PropertyRequest& request, int variables) {
    return std::ranges::max(computable(request, variables), {}, &Property::needs)->needs;
}

} // namespace

std::vector<std::string_view> property_names() {
    std::vector<std::string_view> names;
    for (const Property& property : property_table()) {
        names.push_back(property.info.name);
    }
    return names;
}

const FigureInfo& property_info(std::string_view name) {
    return property_named(name).info;
}

std::vector<std::string> quick_properties(int variables) {
    constexpr int most_correlation_variables = 18;
    constexpr int most_counting_variables = 24;
    constexpr int most_walking_variables = 30;
    std::vector<std::string> names;
    for (const Property& property : property_table()) {
        const std::string_view name = property.info.name;
        const bool counts_values = name == "walsh_distribution" || name == "spectral_entropy";
        const bool walks_table = property.needs == Needs::table && name != "weight" && name != "is_balanced";
        if (variables <= property.usual_variables && (!walks_table || variables <= most_walking_variables) &&
            (!counts_values || variables <= most_counting_variables) &&
            (property.needs != Needs::autocorrelation || variables <= most_correlation_variables)) {
            names.emplace_back(name);
        }
    }
    return names;
}

std::vector<Figure> compute_properties(const Team& team, const Function& function, const PropertyRequest& request,
                                       const JobContext& job) {
    const std::optional<TruthTable> converted = truth_values_of_vector(function);
    FunctionAnalysis analysis(team, converted ? *converted : function.table(), request.algorithm, job);
    return compute_properties(analysis, function.variables, request);
}

std::vector<Figure> compute_properties(FunctionAnalysis& analysis, const std::vector<std::string>& variables,
                                       const PropertyRequest& request) {
    const JobContext job = analysis.job();
    const std::vector<const Property*> properties = chosen(request);
    const Needs needs = most_needed(request, analysis.variables());
    // Slices take nearly all of the time, and a spectrum that fits little of it.
    const double share =
        needs == Needs::table ? 0 : (!analysis.is_sliced() ? 0.15 : (properties.size() == 1 ? 1 : 0.8));
    if (needs >=
        (analysis.is_sliced() ? Needs::linearity : Needs::walsh)) { // first, so that the nonlinearity shares it
        const auto asks = [&](std::string_view name) {
            return std::ranges::count(properties, &property_named(name)) != 0;
        };
        analysis.set_job(job.part(0, share));
        analysis.prepare({needs >= Needs::walsh, asks("walsh_distribution") || asks("spectral_entropy"),
                          asks("best_approximations") ? request.approximations : 0});
    }
    std::vector<Figure> figures;
    if (!analysis.leads()) {
        return figures;
    }
    for (const Property* property : properties) {
        analysis.set_job(job.part(share, 1).step(figures.size(), properties.size()));
        Figure& figure =
            figures.emplace_back(Figure{std::string(property->info.name), std::string(property->info.label)});
        const auto compute = [&] {
            require_size(*property, analysis.variables());
            return property->compute({analysis, variables, request, figure.witness});
        };
        if (properties.size() == 1) {
            figure.value = compute();
        } else if (!request.names.empty() || analysis.variables() <= property->usual_variables) {
            compute_or_refuse(figure, compute);
        }
    }
    return figures;
}

void require_computable(const PropertyRequest& request, int variables) {
    (void)computable(request, variables);
}

Workload properties_workload(const PropertyRequest& request, int variables) {
    const Needs needs = most_needed(request, variables);
    Workload workload =
        spectrum_workload(needs == Needs::table ? SpectrumKind::reed_muller : SpectrumKind::walsh, variables);
    if (needs == Needs::linearity) {
        workload.operation = Operation::nonlinearity;
    } else if (needs == Needs::autocorrelation) {
        workload.operation = Operation::autocorrelation;
    }
    workload.memory_bytes = std::min(workload.memory_bytes, 8 * pow2(usual_slice_variables));
    return workload;
}

} // namespace dyadic
