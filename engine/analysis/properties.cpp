#include "engine/analysis/properties.h"

#include "engine/analysis/spectrum.h"

#include <fmt/format.h>

#include <algorithm>

namespace dyadic {
namespace {

struct Description {
    std::string_view label;
    std::string_view explanation;
};

constexpr std::array<Description, Names<Property>::list.size()> descriptions{{
    {"Weight", "The number of points with value 1."},
    {"Degree", "The most variables in a term of the ANF; -1 for the constant 0."},
    {"Nonlinearity", "The distance to the nearest affine function: (2^n - max |W|) / 2."},
    {"First-order Walsh", "W at 1, 2, 4, ...: agreements minus disagreements with each single variable."},
}};

bool wants(std::span<const Property> wanted, Property property) {
    return std::ranges::find(wanted, property) != wanted.end();
}

int degree(Backend& backend, Shape shape, BufferView bits, Algorithm algorithm, const JobContext& job) {
    const TransformSpec spec{.kind = Transform::reed_muller, .algorithm = algorithm};
    require_memory(backend, bits.bytes() + backend.scratch_bytes(spec, shape, bits.type, bits.type, job), "the ANF",
                   job);
    const Buffer coefficients = backend.allocate(ElementType::bits, bits.count);
    backend.transform(spec, shape, bits, coefficients, job.part(0, 0.7));
    return backend.degrees(shape, coefficients, job.part(0.7, 1)).front();
}

struct WalshSummary {
    Peak peak;
    IntegerVector first_order;
};

WalshSummary summarise_walsh(Backend& backend, Shape shape, BufferView bits, Algorithm algorithm,
                             const JobContext& job) {
    const TransformSpec spec{.algorithm = algorithm};
    const ElementType type = integer_type(shape.variables);
    require_memory(backend,
                   shape.points() * element_bytes(type) + backend.scratch_bytes(spec, shape, bits.type, type, job),
                   "the Walsh spectrum", job);
    const Buffer spectrum = backend.allocate(type, shape.points());
    backend.transform(spec, shape, bits, spectrum, job.part(0, 0.85));
    std::vector<std::uint64_t> masks(shape.variables);
    std::ranges::generate(masks, [variable = 0]() mutable { return pow2(variable++); });
    return {backend.peaks(shape, spectrum, job.part(0.85, 1)).front(),
            std::get<IntegerVector>(gather_numbers(backend, spectrum, masks, job.part(1, 1)))};
}

} // namespace

std::vector<Property> all_properties() {
    std::vector<Property> all(descriptions.size());
    std::ranges::generate(all, [next = 0]() mutable { return static_cast<Property>(next++); });
    return all;
}

std::string_view label_of(Property property) {
    return descriptions.at(static_cast<std::size_t>(property)).label;
}

std::string_view explanation_of(Property property) {
    return descriptions.at(static_cast<std::size_t>(property)).explanation;
}

std::vector<Figure> compute_properties(Backend& backend, const TruthTable& table, std::span<const Property> wanted,
                                       Algorithm algorithm, const JobContext& job) {
    const Shape shape{table.variables()};
    const Buffer bits = backend.share(table.words());
    WalshSummary walsh;
    if (wants(wanted, Property::first_order_walsh)) {
        walsh = summarise_walsh(backend, shape, bits, algorithm, job.part(0, 0.9));
    } else if (wants(wanted, Property::nonlinearity)) {
        walsh.peak = backend.walsh_peaks(shape, bits, algorithm, job.part(0, 0.9)).front();
    }
    const auto value_of = [&](Property property) -> PropertyValue {
        switch (property) {
        case Property::weight:
            return static_cast<std::int64_t>(weight(table));
        case Property::degree:
            return degree(backend, shape, bits, algorithm, job.part(0.9, 1));
        case Property::nonlinearity:
            return (static_cast<std::int64_t>(table.size()) - std::abs(walsh.peak.value)) / 2;
        case Property::first_order_walsh:
            break;
        }
        return walsh.first_order;
    };
    std::vector<Figure> figures;
    for (const Property property : wanted) {
        figures.push_back({property, value_of(property)});
    }
    return figures;
}

Workload properties_workload(std::span<const Property> wanted, int variables) {
    if (wants(wanted, Property::first_order_walsh)) {
        return spectrum_workload(SpectrumKind::walsh, variables);
    }
    if (!wants(wanted, Property::nonlinearity)) {
        return spectrum_workload(SpectrumKind::reed_muller, variables);
    }
    Workload workload = spectrum_workload(SpectrumKind::walsh, variables);
    workload.operation = Operation::nonlinearity;
    workload.memory_bytes = sizeof(std::int16_t) << variables; // the least that any backend needs
    return workload;
}

std::string format_value(const PropertyValue& value) {
    if (const auto* list = std::get_if<IntegerVector>(&value)) {
        return fmt::format("{}", fmt::join(*list, " "));
    }
    return std::to_string(std::get<std::int64_t>(value));
}

} // namespace dyadic
