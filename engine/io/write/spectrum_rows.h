#pragma once

#include "engine/io/write/spectrum_export.h"

namespace dyadic {

/// A run of exported values.
struct SpectrumRows {
    std::vector<std::uint64_t> positions;
    Numbers values;
    /// The values are these numbers over 2^denominator_bits.
    int denominator_bits = 0;
};

/// Calls `body` with the selected and scaled values, a bounded number at a time.
void for_selected_rows(const Spectrum& spectrum, const ExportOptions& options, const JobContext& job,
                       const std::function<void(const SpectrumRows&)>& body);

/// The number of values that an export fetches at once.
inline constexpr std::uint64_t export_chunk = pow2(18);

} // namespace dyadic
