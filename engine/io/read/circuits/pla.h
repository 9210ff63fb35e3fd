#pragma once

#include "engine/core/source.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// Espresso's PLA format with binary variables, in every `.type`. The leftmost column is bit 0 of the index.
[[nodiscard]] SourcePointer read_pla(const Text& text, const JobContext& job);

} // namespace dyadic
