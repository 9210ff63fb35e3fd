#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dyadic {

struct DeviceInfo {
    std::string id;      ///< "cpu", "reference", "opencl:0", "cuda:1"
    std::string backend; ///< the id up to its colon
    std::string name;
    bool is_gpu = false;
    std::uint64_t memory_bytes = 0;
    std::string capability; ///< "AVX2", "OpenCL C 1.2", "9.0"
    std::string driver;     ///< its version; empty without one

    /// Whether it computes in the host's memory, without a driver.
    bool is_native() const { return id == backend; }
    const char* type() const { return is_gpu ? "gpu" : "cpu"; }
    bool operator==(const DeviceInfo&) const = default;
};

/// One family of devices, and what a look for them found.
struct BackendInfo {
    std::string id;
    std::string name;
    std::string description;
    int priority = 0; ///< the higher one wins where two devices promise the same time
    std::string library;
    bool library_loaded = false;
    std::string reason; ///< why there is no device
    std::vector<DeviceInfo> devices;

    bool available() const { return !devices.empty(); }
};

} // namespace dyadic
