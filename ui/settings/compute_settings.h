#pragma once

#include "engine/compute/device_manager.h"

namespace dyadic::ui {

/// Where and how the window computes.
struct ComputeSettings {
    DeviceRequest device;
    Algorithm algorithm = Algorithm::automatic;
    JobLimits limits;
};

} // namespace dyadic::ui
