#pragma once

// The way in for every input: a file or typed text, in a stated format or a guessed one.

#include "engine/core/source.h"
#include "engine/io/read/read_options.h"
#include "engine/io/read/text.h"

namespace dyadic {

/// The bytes of a file; "-" is standard input. Throws InputError if it cannot be read, LimitError if it is too large.
[[nodiscard]] std::string load_file(const std::string& path, const JobContext& job);

struct Reading {
    SourcePointer source;
    /// The options with every choice that the reader made filled in.
    ReadOptions options;
};

[[nodiscard]] Reading read_text(Text text, const ReadOptions& options, const JobContext& job);
[[nodiscard]] SourcePointer read_file(const std::string& path, const ReadOptions& options, const JobContext& job);

} // namespace dyadic
