#include "engine/analysis/spectral_filter.h"

#include "engine/analysis/meaning.h"
#include "engine/analysis/operand.h"
#include "engine/compute/batching.h"

#include <fmt/format.h>

#include <cmath>

namespace dyadic {
namespace {

constexpr std::uint64_t most_chunk_values = pow2(18);

Spectrum inverse_of(const Spectrum& spectrum, const JobContext& job) {
    Backend& backend = spectrum.backend();
    const int n = spectrum.variables();
    const bool is_real = spectrum.type() == ElementType::real;
    const std::uint64_t chunk = std::min(most_chunk_values, spectrum.size());
    long double bound = 0;
    for (std::uint64_t first = 0; first < spectrum.size(); first += chunk) {
        bound += power_sum(spectrum.read(first, chunk, job.unwatched()), 1, 0, chunk);
    }
    Buffer values = backend.allocate(type_for_bound(is_real, bound), spectrum.size());
    backend.rescale(spectrum.buffer(), is_real ? n : 0, values, job.part(0, 0.1));
    backend.transform({.inverse = true, .algorithm = spectrum.request().algorithm}, {n}, values, values,
                      job.part(0.1, 1));
    return {backend, std::move(values), {.inverse = true}, n, is_real ? 0 : n};
}

void compare(Filtered& result, const Function& function, const JobContext& job) {
    const Spectrum& approximation = result.approximation;
    const auto original = [&](std::uint64_t x) {
        return std::visit(
            [x]<class Values>(const Values& values) {
                const auto value = static_cast<double>(values[x]);
                return std::is_same_v<Values, TruthTable> ? 1 - 2 * value : value;
            },
            function.values);
    };
    const double scale = std::ldexp(1.0, -approximation.denominator_bits());
    const std::uint64_t chunk = std::min(most_chunk_values, function.size());
    std::uint64_t distance = 0;
    for (std::uint64_t first = 0; first < function.size(); first += chunk) {
        std::visit(
            [&](const auto& values) {
                for (std::uint64_t i = 0; i < chunk; ++i) {
                    const double value = static_cast<double>(values[i]) * scale;
                    const double wanted = original(first + i);
                    result.sign.set(first + i, value < 0);
                    distance += (value < 0) != (wanted < 0) ? 1 : 0;
                    result.mean_squared_error += (value - wanted) * (value - wanted);
                }
            },
            approximation.read(first, chunk, job.unwatched()));
        job.step(first / chunk, function.size() / chunk).report(1);
    }
    result.mean_squared_error /= static_cast<double>(function.size());
    result.distance = function.is_boolean() ? std::optional(distance) : std::nullopt;
}

} // namespace

ValueKind coefficient_kind(const Function& function) {
    return std::holds_alternative<RealVector>(function.values) ? ValueKind::real : ValueKind::integer;
}

std::string filter_verdict(const Filtered& filtered) {
    std::string error = fmt::format("The mean squared error is {:.6g}.", filtered.mean_squared_error);
    if (!filtered.distance) {
        return error;
    }
    return fmt::format("The sign differs from the function at {} of {} ({}). {}", *filtered.distance,
                       counted(filtered.sign.size(), "point"),
                       percentage(static_cast<double>(*filtered.distance) / static_cast<double>(filtered.sign.size())),
                       error);
}

Backend& backend_for_filter(Backend& backend, int variables, const JobContext& job) {
    return backend_for(backend, {filter_bytes(variables) / 3, filter_bytes(variables) / 3 * 2}, job);
}

Filtered filter_spectrum(Backend& backend, const Function& function, const ElementProgram& program, Algorithm algorithm,
                         const JobContext& job) {
    const int n = function.variable_count();
    Spectrum kept = [&]() -> Spectrum {
        const Spectrum walsh =
            whole_spectrum(backend_for_filter(backend, n, job), function, {.algorithm = algorithm}, job.part(0, 0.2));
        return {walsh.backend(),
                apply_program(walsh.backend(), program, {{function.size()}}, walsh.buffer(), job.part(0.2, 0.5))
                    .take_buffer(),
                walsh.request(), n};
    }();
    Spectrum approximation = inverse_of(kept, job.part(0.5, 0.8));
    Filtered result{std::move(kept), std::move(approximation), TruthTable(n)};
    compare(result, function, job.part(0.8, 1));
    return result;
}

} // namespace dyadic
