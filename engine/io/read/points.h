#pragma once

#include "engine/io/read/text.h"

namespace dyadic {

/// Indices below `size`: a .npy array of integers, or text with decimal or 0x numbers, perhaps under a heading.
[[nodiscard]] std::vector<std::uint64_t> read_points(const Text& text, std::uint64_t size);

} // namespace dyadic
