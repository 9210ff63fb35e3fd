#pragma once

#include "engine/core/names.h"
#include "engine/core/source.h"

namespace dyadic {

/// Which sets a cover lists: on (f), don't-care (d) and off (r). In an ESOP the cubes are XORed.
enum class CoverType { f, fd, fr, fdr, r, dr, esop };

template <>
struct Names<CoverType> {
    static constexpr std::string_view what = "PLA type";
    static constexpr std::array<std::string_view, 7> list{"f", "fd", "fr", "fdr", "r", "dr", "esop"};
};

/// A two-level description of several outputs.
struct Cover {
    CoverType type = CoverType::fd;
    /// For each cube, one of 0 1 - for each input and then one of 0 1 - ~ for each output.
    std::string symbols;
    /// The line on which each cube starts, for messages.
    std::vector<std::size_t> lines;
};

[[nodiscard]] SourcePointer make_source(Signature signature, Cover cover);

} // namespace dyadic
