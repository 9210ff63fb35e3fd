#pragma once

#include "engine/core/names.h"
#include "engine/core/source.h"

namespace dyadic {

enum class TruthValue { zero, one, dont_care };

template <>
struct Names<TruthValue> {
    static constexpr std::string_view what = "truth value";
    static constexpr std::array<std::string_view, 3> list{"0", "1", "-"};
};

/// A change to one output, at all points where the listed inputs have the listed values. It names inputs and not an
/// index, so it keeps its meaning when variables are reversed or dropped.
struct Edit {
    std::size_t output = 0;
    std::vector<std::pair<int, bool>> inputs;
    TruthValue value = TruthValue::zero;

    bool operator==(const Edit&) const = default;
};

[[nodiscard]] TruthValue value_at(const Function& function, std::uint64_t point);

/// The edit of one point of `function`, which is a source's output `output`.
[[nodiscard]] Edit edit_at(const Function& function, std::size_t output, std::uint64_t point, TruthValue value);

/// `base` with the edits applied in order. Throws InputError if one names an input or an output that is not there.
[[nodiscard]] SourcePointer with_edits(SourcePointer base, std::vector<Edit> edits);

} // namespace dyadic
