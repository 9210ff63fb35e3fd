#pragma once

#include "engine/core/source.h"
#include "engine/io/read/read_options.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// A lookup table, a truth table or a vector as people save them: a C array, a Python list, a grid with headings, a
/// spreadsheet's rows, a bit matrix, or lines "name,packedhex". It fills in the options that it had to choose, and a
/// note says how it read the text.
[[nodiscard]] SourcePointer read_table(const Text& text, ReadOptions& options);

} // namespace dyadic
