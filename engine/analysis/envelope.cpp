#include "engine/analysis/envelope.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace dyadic {
namespace {

constexpr int most_block_bits = 18;
constexpr int least_block_variables = 8;

ValueRange merged(std::span<const ValueRange> ranges) {
    ValueRange all = ranges.front();
    for (const ValueRange& range : ranges) {
        all = {std::min(all.least, range.least), std::max(all.greatest, range.greatest)};
    }
    return all;
}

} // namespace

SpectrumOverview::SpectrumOverview(Spectrum spectrum, const JobContext& job)
    : spectrum_(std::move(spectrum)),
      block_(
          std::min(spectrum_.size(), pow2(std::max(least_block_variables, spectrum_.variables() - most_block_bits)))),
      blocks_(ranges({0, block_, spectrum_.size() / block_}, job)),
      range_(merged(blocks_)) {}

std::vector<ValueRange> SpectrumOverview::ranges(Segments segments, const JobContext& job) const {
    const double scale = std::ldexp(1.0, -spectrum_.denominator_bits());
    std::vector<ValueRange> result(segments.count);
    std::visit(
        [&](const auto& pairs) {
            for (std::size_t i = 0; i < result.size(); ++i) {
                result[i] = {static_cast<double>(pairs[2 * i]) * scale, static_cast<double>(pairs[2 * i + 1]) * scale};
            }
        },
        spectrum_.extremes(segments, job));
    return result;
}

Envelope SpectrumOverview::envelope(std::uint64_t first, std::uint64_t last, std::uint64_t columns,
                                    const JobContext& job) const {
    // Columns are aligned powers of two, so that they match the summary's blocks and hold still while the user pans.
    const std::uint64_t step = std::bit_ceil(divide_up(last - first, columns));
    Envelope result{.first = first / step * step, .step = step};
    const std::uint64_t count = divide_up(last - result.first, step);
    if (step < block_) {
        result.columns = ranges({result.first, step, count}, job);
    } else {
        for (std::uint64_t i = 0; i < count; ++i) {
            result.columns.push_back(
                merged(std::span(blocks_).subspan((result.first + i * step) / block_, step / block_)));
        }
    }
    if (step == 1) {
        result.exact = spectrum_.read(first, count, job);
    }
    return result;
}

} // namespace dyadic
