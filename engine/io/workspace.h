#pragma once

// The .dyadic file: JSON that holds the open functions' own text, so that it needs no other file.

#include "engine/analysis/spectrum.h"
#include "engine/circuit/edits.h"
#include "engine/io/read/read_options.h"
#include "engine/io/read/text.h"

#include <memory>

namespace dyadic {

inline constexpr int workspace_version = 1;

/// All that it takes to make an open function again.
struct Recipe {
    /// The file's path, or a name for typed text.
    std::string name;
    /// The text or the file's bytes. Null stands for the file at `name`, still to be loaded.
    std::shared_ptr<const std::string> content;
    ReadOptions read_options;
    std::vector<Edit> edits;
    std::size_t output = 0;
    OutputOptions output_options;
};

/// One spectrum's conventions and zoom. A span of 0 shows all.
struct SpectrumView {
    SpectrumRequest request;
    std::uint64_t first = 0;
    std::uint64_t span = 0;

    bool operator==(const SpectrumView&) const = default;
};

struct OpenFunction {
    Recipe recipe;
    SpectrumKind shown = SpectrumKind::walsh;
    std::vector<SpectrumView> views;
};

struct Workspace {
    std::vector<OpenFunction> functions; ///< at least one
    std::size_t current = 0;
};

/// Throws InputError for a damaged file, or one from a later version.
[[nodiscard]] Workspace parse_workspace(const Text& text);

/// Replaces the file atomically. Throws OutputError, and leaves the file alone, if a later version wrote it.
void save_workspace(const std::string& path, const Workspace& workspace);

} // namespace dyadic
