#include "engine/analysis/function_analysis.h"

#include "engine/analysis/correlation.h"

#include <algorithm>

namespace dyadic {
namespace {

/// `held` is the memory that the job has taken already, which counts against its limit and is no longer free.
Buffer allocate_for(Backend& backend, const TransformSpec& spec, Shape shape, ElementType source, ElementType target,
                    std::string_view what, const JobContext& job, std::uint64_t held = 0) {
    require_memory(backend,
                   shape.elements(target) * element_bytes(target) +
                       backend.scratch_bytes(spec, shape, source, target, job),
                   what, job, held);
    return backend.allocate(target, shape.elements(target));
}

} // namespace

Buffer walsh_spectra(Backend& backend, Shape shape, BufferView bits, Algorithm algorithm, const JobContext& job) {
    const TransformSpec spec{.algorithm = algorithm};
    Buffer spectra =
        allocate_for(backend, spec, shape, bits.type, integer_type(shape.variables), "the Walsh spectrum", job);
    backend.transform(spec, shape, bits, spectra, job);
    return spectra;
}

Buffer autocorrelations(Backend& backend, Shape shape, BufferView walsh, Algorithm algorithm, const JobContext& job) {
    const ElementType type = correlation_type(shape.variables);
    Buffer values =
        allocate_for(backend, {.algorithm = algorithm}, shape, type, type, "the autocorrelation", job, walsh.bytes());
    backend.rescale(walsh, 0, values, job.part(0, 0.1));
    correlate_spectra(backend, algorithm, shape, values, values, job.part(0.1, 1));
    return values;
}

std::vector<int> algebraic_degrees(Backend& backend, Shape shape, BufferView bits, Algorithm algorithm,
                                   const JobContext& job) {
    const TransformSpec spec{.kind = Transform::reed_muller, .algorithm = algorithm};
    const Buffer coefficients = allocate_for(backend, spec, shape, bits.type, bits.type, "the ANF", job);
    backend.transform(spec, shape, bits, coefficients, job.part(0, 0.7));
    return backend.degrees(shape, coefficients, job.part(0.7, 1));
}

BufferView FunctionAnalysis::bits() {
    if (bits_.count() == 0) {
        bits_ = backend_.share(table_.words());
    }
    return bits_;
}

BufferView FunctionAnalysis::walsh() {
    if (!has_walsh()) {
        own_walsh_ = walsh_spectra(backend_, shape(), bits(), algorithm_, job_.part(0, 0.3));
        walsh_ = own_walsh_;
    }
    return walsh_;
}

BufferView FunctionAnalysis::autocorrelation() {
    if (autocorrelation_.count() == 0) {
        autocorrelation_ = autocorrelations(backend_, shape(), walsh(), algorithm_, job_.part(0.3, 0.8));
    }
    return autocorrelation_;
}

Profile FunctionAnalysis::walsh_profile() {
    if (walsh_profile_.empty()) {
        walsh_profile_ = backend_.weight_classes(shape(), walsh(), job_.part(0.8, 1));
    }
    return walsh_profile_;
}

Profile FunctionAnalysis::autocorrelation_profile() {
    if (autocorrelation_profile_.empty()) {
        autocorrelation_profile_ = backend_.weight_classes(shape(), autocorrelation(), job_.part(0.8, 1));
    }
    return autocorrelation_profile_;
}

const Distribution& FunctionAnalysis::walsh_distribution() {
    if (walsh_distribution_.empty()) {
        walsh_distribution_ = value_distribution(backend_, walsh(), linearity(), job_.part(0.8, 1));
    }
    return walsh_distribution_;
}

Distribution FunctionAnalysis::autocorrelation_distribution() {
    return value_distribution(backend_, autocorrelation(), points(), job_.part(0.8, 1));
}

const std::vector<Edges>& FunctionAnalysis::edges() {
    if (edges_.empty()) {
        edges_ = count_edges(table_, job_);
    }
    return edges_;
}

std::int64_t FunctionAnalysis::linearity() {
    return has_walsh() ? std::abs(peak_from(walsh_profile(), 0).value)
                       : backend_.linearities(shape(), bits(), algorithm_, job_).front();
}

int FunctionAnalysis::degree() {
    return algebraic_degrees(backend_, shape(), bits(), algorithm_, job_).front();
}

IntegerVector FunctionAnalysis::first_order_walsh() {
    std::vector<std::uint64_t> masks(variables());
    std::ranges::generate(masks, [variable = 0]() mutable { return pow2(variable++); });
    return std::get<IntegerVector>(gather_numbers(backend_, walsh(), masks, job_.part(1, 1)));
}

std::vector<Peak> FunctionAnalysis::best_approximations(std::uint64_t count) {
    return largest_values(backend_, walsh(), count, job_.part(0.8, 1));
}

std::vector<Peak> FunctionAnalysis::linear_structures() {
    // They form a subspace, so one for each highest bit that occurs is a basis.
    std::vector<Peak> basis;
    for (int top = 0; top < variables(); ++top) {
        const Peak peak = backend_.peaks({top}, autocorrelation().slice(pow2(top), pow2(top)), job_.part(1, 1)).front();
        if (std::abs(peak.value) == points()) {
            basis.push_back({pow2(top) + peak.index, peak.value});
        }
    }
    return basis;
}

TruthTable FunctionAnalysis::walsh_signs() {
    TruthTable signs(variables());
    const std::uint64_t chunk = std::min(pow2(18), signs.size());
    for (std::uint64_t first = 0; first < signs.size(); first += chunk, job_.check()) {
        const auto values = std::get<IntegerVector>(download_numbers(backend_, walsh().slice(first, chunk)));
        for (std::uint64_t i = 0; i < chunk; ++i) {
            signs.set(first + i, values[i] < 0);
        }
    }
    return signs;
}

} // namespace dyadic
