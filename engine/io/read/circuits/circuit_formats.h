#pragma once

// Readers of combinational circuits. The first declared input is bit 0 of the index. Anything that holds state is
// refused with its line.

#include "engine/core/source.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// The top is the model that no other uses; `.subckt` reaches the others, and `.exdc` gives don't-cares.
[[nodiscard]] SourcePointer read_blif(const Text& text, const JobContext& job);

/// ASCII or binary, up to version 1.9.
[[nodiscard]] SourcePointer read_aiger(const Text& text, const JobContext& job);

/// ISCAS .bench, with ABC's LUT gates.
[[nodiscard]] SourcePointer read_bench(const Text& text, const JobContext& job);

/// DIMACS CNF, where variable 1 is x0.
[[nodiscard]] SourcePointer read_cnf(const Text& text, const JobContext& job);

} // namespace dyadic
