#pragma once

#include "engine/circuit/edits.h"

namespace dyadic {

/// An input as the user has named and placed it.
struct Variable {
    /// Its place in the original source. The numbers after the source's own stand for added inputs.
    int input = 0;
    std::string name;

    bool operator==(const Variable&) const = default;
};

/// Inputs in their original places.
[[nodiscard]] std::vector<Variable> variables_named(const std::vector<std::string>& names);

/// `base` with added inputs, then the edits, and then the names and the order of `variables`, unless that is empty.
/// Edits name original places, so they outlast a new order. Throws InputError if an input or a name occurs twice.
[[nodiscard]] SourcePointer with_changes(SourcePointer base, const std::vector<Variable>& variables,
                                         std::vector<Edit> edits);

/// An edit of `with_changes`' result, as an edit for its list.
[[nodiscard]] Edit with_original_inputs(Edit edit, const std::vector<Variable>& variables);

} // namespace dyadic
