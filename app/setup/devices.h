#pragma once

#include "engine/compute/device_manager.h"

namespace dyadic {

/// The device manager that both programs use, with every backend of this build.
[[nodiscard]] std::unique_ptr<DeviceManager> make_device_manager(int expected_jobs);

} // namespace dyadic
