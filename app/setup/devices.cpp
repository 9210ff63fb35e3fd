#include "app/setup/devices.h"

#include "engine/backends/providers.h"

namespace dyadic {

std::unique_ptr<DeviceManager> make_device_manager(int expected_jobs) {
    return std::make_unique<DeviceManager>(native_providers(), std::vector<Timing>(), expected_jobs);
}

} // namespace dyadic
