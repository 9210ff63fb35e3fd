#include "engine/bench/timed_operation.h"

#include "engine/analysis/correlation.h"
#include "engine/analysis/transforms.h"
#include "engine/core/stopwatch.h"

#include <algorithm>
#include <bit>

namespace dyadic {

TimedOperation::TimedOperation(Backend& backend, Operation operation, Shape shape, Algorithm algorithm,
                               std::span<const std::uint64_t> words, const JobContext& job)
    : backend_(backend),
      operation_(operation),
      shape_(shape),
      spec_{.kind = operation <= Operation::haar ? static_cast<Transform>(operation) : Transform::walsh,
            .algorithm = algorithm},
      job_(job) {
    spec_.encoding = default_encoding(static_cast<SpectrumKind>(spec_.kind));
    const ElementType type = operation == Operation::autocorrelation ? correlation_type(shape.variables)
                                                                     : spectrum_type(spec_.kind, shape.variables);
    const std::uint64_t count = operation == Operation::nonlinearity ? 0 : shape.elements(type);
    const std::uint64_t copies = operation == Operation::copy ? 2 : 1;
    require_memory(backend,
                   copies * count * element_bytes(type) +
                       backend.scratch_bytes(spec_, shape, ElementType::bits, type, job),
                   name_of(operation), job);
    const Stopwatch upload;
    bits_ = backend.share(words);
    backend.synchronize();
    transfer_seconds_ = upload.seconds();
    output_ = backend.allocate(type, count);
    if (operation == Operation::copy) {
        original_ = backend.allocate(type, count);
        backend.transform(spec_, shape, bits_, original_, job);
    }
}

void TimedOperation::compute() {
    if (operation_ == Operation::nonlinearity) {
        linearities_ = backend_.linearities(shape_, bits_, spec_.algorithm, job_);
    } else if (operation_ == Operation::copy) {
        backend_.copy(original_, output_);
    } else {
        backend_.transform(spec_, shape_, bits_, output_, job_);
        if (operation_ == Operation::autocorrelation) {
            correlate_spectra(backend_, spec_.algorithm, shape_, output_, output_, job_);
        }
    }
}

double TimedOperation::run(int repeats) {
    backend_.synchronize();
    const std::uint64_t before = backend_.take_memory_use().current;
    const Stopwatch watch;
    for (int i = 0; i < repeats; ++i) {
        compute();
    }
    backend_.synchronize();
    const double seconds = watch.seconds() / repeats;
    scratch_bytes_ = backend_.take_memory_use().peak - before;
    return seconds;
}

std::uint64_t TimedOperation::fetch() {
    std::uint64_t hash = 0;
    const auto mix = [&](std::uint64_t word) { hash = std::rotl(hash ^ word, 29) * 0x9e3779b97f4a7c15 + 1; };
    std::ranges::for_each(linearities_, mix);
    const std::uint64_t chunk = std::min(pow2(22), output_.count());
    std::vector<std::uint64_t> words(chunk);
    for (std::uint64_t first = 0; first < output_.count(); first += chunk) {
        job_.check();
        const BufferView part = output_.slice(first, std::min(chunk, output_.count() - first));
        const Stopwatch download;
        backend_.download(part, words.data());
        transfer_seconds_ += download.seconds();
        std::ranges::for_each(std::span(words).first(divide_up(part.bytes(), 8)), mix);
    }
    return hash;
}

} // namespace dyadic
