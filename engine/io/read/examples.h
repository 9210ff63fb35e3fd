#pragma once

#include "engine/core/source.h"
#include "engine/io/read/text.h"

namespace dyadic {

struct Example {
    std::string_view pattern; ///< "threshold:N,K"
    std::string_view sample;  ///< "threshold:8,3"
    std::string_view description;
};

[[nodiscard]] std::vector<Example> examples();

/// Whether the text is an example's name, with parameters if that takes any.
[[nodiscard]] bool is_example(std::string_view text);

/// A built-in function by its name and parameters, such as "majority:9".
[[nodiscard]] SourcePointer read_example(const Text& text);

} // namespace dyadic
