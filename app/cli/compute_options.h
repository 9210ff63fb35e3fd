#pragma once

#include "app/cli/options.h"
#include "engine/compute/device_manager.h"

namespace dyadic::cli {

/// Where and how a command computes.
class ComputeOptions {
public:
    /// --device, --algorithm and --verbose, with the limits.
    void declare(Options& options, const std::string& more_devices = "");
    /// --threads, --memory-limit and --progress.
    void declare_limits(Options& options);

    [[nodiscard]] JobContext start_job() const;
    DeviceManager& devices();
    const DeviceRequest& device() const { return device_; }
    Algorithm algorithm() const { return algorithm_; }

    /// Runs `work` on the chosen device, and reports a fallback.
    Execution run(const Workload& workload, const JobContext& job, const std::function<void(Backend&)>& work);

protected:
    bool states_threads() const { return limits_.threads != 0; }
    bool names_several() const { return device_.id.find(',') != std::string::npos || lower_case(device_.id) == "gpus"; }
    /// Tells the user what they should know about it.
    Execution announced(Execution execution) const;

private:
    DeviceRequest device_;
    Algorithm algorithm_ = Algorithm::automatic;
    JobLimits limits_;
    bool verbose_ = false;
    bool logs_progress_ = false;
    std::unique_ptr<DeviceManager> devices_;
};

} // namespace dyadic::cli
