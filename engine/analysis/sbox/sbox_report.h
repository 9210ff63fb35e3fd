#pragma once

#include "engine/analysis/figure.h"
#include "engine/analysis/sbox/sbox.h"
#include "engine/compute/team.h"
#include "engine/compute/workload.h"

namespace dyadic {

/// The figures of an S-box, or the named ones. Only what they need is computed, and one that is too costly is refused
/// alone; if it is the only one, that throws LimitError.
[[nodiscard]] std::vector<Figure> sbox_report(const Team& team, const SBox& box, std::span<const std::string> names,
                                              Algorithm algorithm, const JobContext& job);

/// Throws what `sbox_report` would for these names and this size, before any box is made.
void require_sbox_figures(std::span<const std::string> names, int inputs, int outputs);

[[nodiscard]] std::vector<std::string_view> sbox_figure_names();
/// Throws InputError for an unknown name.
[[nodiscard]] const FigureInfo& sbox_figure_info(std::string_view name);

/// The LAT is L / 2, and the DLCT is half of the ACT.
enum class SBoxTable { lat, ddt, bct, act, dlct };

template <>
struct Names<SBoxTable> {
    static constexpr std::string_view what = "S-box table";
    static constexpr std::array<std::string_view, 5> list{"lat", "ddt", "bct", "act", "dlct"};
};

/// Throws LimitError if the table of such a box is too large to store.
void require_sbox_table(SBoxTable table, int inputs, int outputs);

/// 2^n rows a of 2^m columns b. Throws LimitError if it is too large, or is the BCT of no permutation.
[[nodiscard]] IntegerVector sbox_table(Backend& backend, const SBox& box, SBoxTable table, Algorithm algorithm,
                                       const JobContext& job);

[[nodiscard]] Workload sbox_workload(int inputs, int outputs, std::uint64_t boxes = 1);

} // namespace dyadic
