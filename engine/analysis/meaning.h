#pragma once

// Spectra and their coefficients in words.

#include "engine/analysis/spectrum.h"

namespace dyadic {

/// "Walsh spectrum", "Inverse Haar transform", "Autocorrelation".
[[nodiscard]] std::string spectrum_title(const SpectrumRequest& request);

/// "±1 encoding, natural order"
[[nodiscard]] std::string convention_summary(const SpectrumRequest& request);

/// What the value with this natural index belongs to: "x0 + x3" for Walsh, "x0*!x3" for Reed-Muller.
[[nodiscard]] std::string term_at(const SpectrumRequest& request, const std::vector<std::string>& variables,
                                  std::uint64_t index);

} // namespace dyadic
