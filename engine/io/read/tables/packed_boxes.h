#pragma once

#include "engine/core/source.h"
#include "engine/io/read/read_options.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// The entries in a run of hex digits, all of one width: the widest for which each entry is below their number, and
/// else one digit. Empty if the run holds anything else, or no power of two of them.
[[nodiscard]] std::vector<std::uint64_t> unpack_box(std::string_view digits);

/// One S-box from lines "name,packedhex": the one that `options.box` names, or the first. A lone run of digits without
/// a name counts too. Null if the text is no such list.
[[nodiscard]] SourcePointer read_packed_box(const Text& text, ReadOptions& options);

} // namespace dyadic
