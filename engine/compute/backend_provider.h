#pragma once

#include "engine/compute/backend.h"

#include <memory>
#include <stop_token>

namespace dyadic {

/// Finds and opens the devices of one backend.
class BackendProvider {
public:
    virtual ~BackendProvider() = default;

    /// All that is known without a look for devices.
    virtual BackendInfo describe() const = 0;
    /// Looks for devices. A failure becomes the result's `reason`. With a driver this can take seconds.
    virtual BackendInfo probe(const std::stop_token& stop) const = 0;
    /// The backend owns the device's context and queue, and releases them with its last buffer. Throws DeviceError.
    virtual std::unique_ptr<Backend> open(const DeviceInfo& device) const = 0;
};

using Providers = std::vector<std::shared_ptr<const BackendProvider>>;

} // namespace dyadic
