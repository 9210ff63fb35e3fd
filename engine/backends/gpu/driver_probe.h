#pragma once

// A broken driver can hang or abort the process that asks it for devices. So the programs ask in a child process:
// they start themselves again with `--probe-driver ID`.

#include "engine/backends/gpu/driver.h"

#include <stop_token>

namespace dyadic::gpu {

struct ProbeOptions {
    /// A program whose `main` starts with `serve_driver_probe`. If empty, drivers are asked in this process.
    std::string program;
    double timeout_seconds = 15;
};

/// Any failure becomes the result's `reason`.
[[nodiscard]] BackendInfo probe_driver(const Driver& driver, const ProbeOptions& options, const std::stop_token& stop);

/// If the arguments ask for a probe, answers it and ends the process. Otherwise it does nothing.
void serve_driver_probe(int argc, char** argv);

} // namespace dyadic::gpu
