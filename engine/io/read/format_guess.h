#pragma once

#include "engine/io/read/read_options.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// Lines of bits do not show that they start with f(1...1). Where no name says so either, this line ends them.
inline constexpr std::string_view truth_mark = "# truth: a line for each output, from f(1...1) down";

[[nodiscard]] std::optional<Format> format_of_extension(const std::string& path);

/// The format that a mark or a keyword in the text names.
[[nodiscard]] std::optional<Format> marked_format(const Text& text);

/// That, or else the format that the name's extension names.
[[nodiscard]] std::optional<Format> declared_format(const Text& text, const ReadOptions& options);

/// That, or else the format that the content points to. Throws InputError for a report, or if two formats fit.
[[nodiscard]] Format guess_format(const Text& text, const ReadOptions& options);

} // namespace dyadic
