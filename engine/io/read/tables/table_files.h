#pragma once

// Tables in formats with a fixed layout.

#include "engine/core/source.h"
#include "engine/io/read/read_options.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// IWLS .truth: one line of 2^n bits for each output, whose first character is f(1...1).
[[nodiscard]] SourcePointer read_truth(const Text& text);

/// 2^n / 8 bytes with no header: f(i) is bit i mod 8 of byte i / 8.
[[nodiscard]] SourcePointer read_packed(const Text& file, const ReadOptions& options);

/// NumPy's .npy, in row-major order: a lookup table if it holds booleans or integers from 0, and else a vector.
[[nodiscard]] SourcePointer read_npy(const Text& file, ReadOptions& options, const JobContext& job);

/// The path of a packed table, which is mapped and not loaded.
[[nodiscard]] SourcePointer read_linked(const Text& link, const ReadOptions& options);

} // namespace dyadic
