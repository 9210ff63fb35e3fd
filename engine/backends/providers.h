#pragma once

#include "engine/compute/backend_provider.h"

namespace dyadic {

/// The backends that need no driver: cpu and reference.
[[nodiscard]] Providers native_providers();

} // namespace dyadic
