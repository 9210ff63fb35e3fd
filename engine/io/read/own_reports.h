#pragma once

#include "engine/io/read/text.h"

namespace dyadic {

/// Throws InputError if the text starts like something that Dyadic writes and does not read. A report is full of
/// numbers, which a lenient reader could take for a table.
void require_no_report(const Text& text);

/// The same, and for a spectrum, a circuit or a screened list too. For a reader that takes every number that it finds.
void require_bare_numbers(const Text& text);

/// Whether it starts like the CSV or the JSON Lines of `screen`.
[[nodiscard]] bool is_screened_list(const Text& text);

/// Whether it starts like the text or the CSV of `map`.
[[nodiscard]] bool is_array_as_text(const Text& text);

} // namespace dyadic
