#pragma once

#include "engine/core/source.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// In an ANF, '+' is XOR and factors may stand side by side. An expression refuses both, because '+' is OR to a logic
/// designer.
enum class Dialect { expression, anf };

/// One formula, or definitions "name = formula" that each make an output. A later one may use an earlier one's name.
/// The head "f(a, b, c) =" fixes the variables and their order.
[[nodiscard]] SourcePointer read_formula(const Text& text, Dialect dialect, std::optional<int> variables = {});

} // namespace dyadic
