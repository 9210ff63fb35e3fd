#pragma once

// The one rule by which the variables of two functions meet.

#include "engine/core/names.h"
#include "engine/core/source.h"

#include <utility>

namespace dyadic {

enum class Matching { by_name, by_position };

template <>
struct Names<Matching> {
    static constexpr std::string_view what = "way to match variables";
    static constexpr std::array<std::string_view, 2> list{"name", "position"};
};

/// The inputs of two sources in one list: those of the first, and then those that only the second has.
///
/// It looks at the declared inputs, and not at those that an output is reduced to, nor at their order in the index.
/// Unless the user states a matching, inputs meet
///   - by name, if both have the same names, or if one's names are among the other's;
///   - by position, if they have no name in common, or if one is a table whose inputs are only counted.
/// Anything else has two readings, and is refused.
class Alignment {
public:
    /// Throws InputError if the inputs cannot be matched.
    Alignment(const Signature& first, const Signature& second, std::optional<Matching> stated = {});

    const std::vector<std::string>& inputs() const { return inputs_; }

    /// What the user should know about the matching; empty if both have the same names.
    const std::string& note() const { return note_; }

    /// Whether inputs of different names have been paired.
    bool renames() const { return renames_; }

    /// An output of each source, both over all variables that either has. `reversed` puts the first input on top.
    [[nodiscard]] std::pair<Function, Function> meet(const Function& first, Function second, bool reversed) const;

private:
    void match_by_name(const Signature& second);

    std::vector<std::string> inputs_;
    std::vector<int> places_; // of the second's inputs
    std::string note_;
    bool renames_ = false;
};

} // namespace dyadic
