#pragma once

// Integer scores for many candidates at once.

#include "engine/analysis/sbox/sbox.h"
#include "engine/compute/backend.h"

namespace dyadic {

/// A sum of squares then still fits 64 bits.
inline constexpr int max_screening_variables = 20;
inline constexpr int max_screening_sbox_bits = 16;

/// For a criterion that does not apply, such as the boomerang uniformity of no permutation.
inline constexpr std::int64_t no_score = INT64_MIN;

struct Criterion {
    std::string_view name;
    bool higher_is_better;
    bool is_usual; ///< scored unless the user names others
};

[[nodiscard]] std::span<const Criterion> function_criteria();
[[nodiscard]] std::span<const Criterion> sbox_criteria();

/// One vector for each named criterion, with a score for each candidate. The candidates have one size, and share each
/// call to the device.
[[nodiscard]] std::vector<IntegerVector> score_functions(Backend& device, std::span<const TruthTable> tables,
                                                         std::span<const std::string> names, Algorithm algorithm,
                                                         const JobContext& job);
[[nodiscard]] std::vector<IntegerVector> score_sboxes(Backend& backend, std::span<const SBox> boxes,
                                                      std::span<const std::string> names, Algorithm algorithm,
                                                      const JobContext& job);

} // namespace dyadic
