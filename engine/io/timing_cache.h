#pragma once

// The measurements that `auto` goes by, in a JSON file.

#include "engine/compute/timings.h"

namespace dyadic {

/// Empty if the file is missing, damaged or of another version: it is only a cache.
[[nodiscard]] std::vector<Timing> load_timings(const std::string& path);

/// New timings replace older ones of the same work on the same device. Throws OutputError.
void add_timings(const std::string& path, std::span<const Timing> timings);

/// Throws OutputError.
void clear_timings(const std::string& path);

} // namespace dyadic
