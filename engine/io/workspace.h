#pragma once

#include "engine/circuit/edits.h"
#include "engine/io/read/read_options.h"

#include <memory>

namespace dyadic {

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

} // namespace dyadic
