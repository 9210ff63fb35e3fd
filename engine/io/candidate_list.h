#pragma once

#include "engine/analysis/screening.h"
#include "engine/io/read/candidates.h"
#include "engine/io/workspace.h"

// A whole list of candidates in memory, for a table that the user sorts. `dyadic screen` streams longer ones.

namespace dyadic {

inline constexpr std::size_t max_listed_candidates = 100'000;

struct CandidateList {
    std::vector<Candidate> candidates;
    std::vector<std::size_t> lines;
    /// A message for each line that holds no candidate and should.
    std::vector<std::string> problems;
    std::vector<Criterion> criteria;
    /// For each criterion, a score for each candidate.
    std::vector<IntegerVector> scores;
};

/// Without scores. Throws InputError if there is no candidate, and LimitError if there are too many.
[[nodiscard]] CandidateList read_candidates(const Text& text, const JobContext& job);

[[nodiscard]] int inputs_of(const Candidate& candidate);

/// For each named criterion, a score for each candidate. They are of one kind, and neighbours of one size share a
/// batch.
[[nodiscard]] std::vector<IntegerVector> score_candidates(Backend& backend, std::span<const Candidate> candidates,
                                                          std::span<const std::string> names, Algorithm algorithm,
                                                          const JobContext& job);

/// Fills in the usual criteria.
void score_candidates(Backend& backend, CandidateList& list, const JobContext& job);

[[nodiscard]] Recipe recipe_of(const Candidate& candidate, std::string name);

} // namespace dyadic
