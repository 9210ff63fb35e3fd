#include "engine/analysis/meaning.h"

#include <fmt/core.h>

#include <bit>

namespace dyadic {

std::string spectrum_title(const SpectrumRequest& request) {
    static constexpr std::array titles{"Walsh spectrum",      "Reed-Muller spectrum", "Arithmetic spectrum",
                                       "Haar spectrum",       "Autocorrelation",      "Cross-correlation",
                                       "Walsh log10 p-values"};
    static constexpr std::array transforms{"Walsh", "Reed-Muller", "arithmetic", "Haar"};
    const auto kind = static_cast<std::size_t>(request.kind);
    return request.inverse ? fmt::format("Inverse {} transform", transforms.at(kind)) : titles.at(kind);
}

std::string convention_summary(const SpectrumRequest& request) {
    if (request.kind == SpectrumKind::reed_muller) {
        return fmt::format("polarity {}, natural order", request.polarity);
    }
    const char* encoding = request.encoding == Encoding::plus_minus ? "±1 encoding" : "0/1 encoding";
    return fmt::format("{}, {} order", request.encoding ? encoding : "values as given", name_of(request.order));
}

std::string term_at(const SpectrumRequest& request, const std::vector<std::string>& variables, std::uint64_t index) {
    if (request.inverse) {
        return fmt::format("f({})", index);
    }
    if (request.kind == SpectrumKind::walsh || request.kind == SpectrumKind::p_values) {
        return mask_names(variables, index, " + ", "0");
    }
    if (request.kind == SpectrumKind::haar) {
        if (index == 0) {
            return "total";
        }
        const std::uint64_t length = pow2(static_cast<int>(variables.size())) / std::bit_floor(index);
        const std::uint64_t first = (index - std::bit_floor(index)) * length;
        return fmt::format("points {} to {}", first, first + length - 1);
    }
    if (request.kind != SpectrumKind::reed_muller && request.kind != SpectrumKind::arithmetic) {
        return index == 0 ? "no shift" : "flip " + mask_names(variables, index, ", ", "");
    }
    std::vector<std::string> literals = variables;
    for (std::uint64_t rest = request.polarity & index; rest != 0; rest &= rest - 1) {
        literals[std::countr_zero(rest)].insert(0, "!");
    }
    return mask_names(literals, index, "*", "1");
}

} // namespace dyadic
