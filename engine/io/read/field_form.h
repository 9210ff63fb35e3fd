#pragma once

#include "engine/core/source.h"
#include "engine/io/read/read_options.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// A map on GF(2^n), such as "x^-1", "g*x^3 + 0x1b*x" or "Tr(x^(2^3+1)) over GF(2^7) mod x^7+x+1". `g` is a root of the
/// modulus. The field comes from the text or else from the options, which are filled in. A form of traces has one
/// output, and any other has n.
[[nodiscard]] SourcePointer read_field_form(const Text& text, ReadOptions& options, const JobContext& job);

/// "0x11b", "283" or "x^8+x^4+x^3+x+1", which is a view into `text`.
[[nodiscard]] std::uint64_t parse_modulus(const Text& text, std::string_view polynomial);

} // namespace dyadic
