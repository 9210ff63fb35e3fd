#pragma once

#include "engine/core/alignment.h"
#include "engine/core/derived.h"

namespace dyadic {

/// One output of a source.
struct SourceOutput {
    SourcePointer source;
    std::size_t output = 0;
};

/// Steps that turn a function into another, in the order of the members.
struct Derivation {
    std::optional<std::uint64_t> component;
    std::vector<std::pair<Connective, SourceOutput>> operands;
    std::optional<Matching> matching;
    /// Of a derivative. Like `order`, it refers to the bits of the index as the options lay them out.
    std::optional<std::uint64_t> direction;
    std::vector<std::pair<std::string, bool>> restrictions;
    /// The variables' names, from the lowest bit.
    std::vector<std::string> order;
    bool complements = false;

    bool is_empty() const {
        return !component && operands.empty() && !direction && restrictions.empty() && order.empty() && !complements;
    }
};

/// A source with the derived outputs. The options have no effect on it yet: they hold for it as for any source, so a
/// second function and the conventions of a result can take the same ones. Its notes are those of the derivation.
[[nodiscard]] SourcePointer derived_source(const Source& source, std::span<const std::size_t> outputs,
                                           const Derivation& derivation, const OutputOptions& options,
                                           const JobContext& job);

} // namespace dyadic
