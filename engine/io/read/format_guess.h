#pragma once

#include "engine/io/read/read_options.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// The format that the content points to, with the name's extension as a second opinion.
[[nodiscard]] Format guess_format(const Text& text, const ReadOptions& options);

[[nodiscard]] bool has_packed_extension(const std::string& path);

} // namespace dyadic
