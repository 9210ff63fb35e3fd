#pragma once

#include "app/cli/compute_options.h"
#include "app/cli/placement.h"
#include "engine/io/checkpoint.h"

namespace dyadic::cli {

/// Where a command computes whose units several devices or ranks can share, and where it keeps its progress.
class TeamOptions : public ComputeOptions {
public:
    explicit TeamOptions(const Placement& placement) : placement_(placement) {}

    void declare_team(Options& options);

    /// Ranks on one machine share its cores.
    [[nodiscard]] JobContext start_team_job() const;
    const std::optional<std::string>& checkpoint_path() const { return checkpoint_path_; }
    bool is_rank() const { return placement_.cluster != nullptr; }
    /// Whether this process writes the result.
    bool leads() const { return placement_.cluster == nullptr || placement_.cluster->rank() == 0; }
    /// Throws InputError in a cluster, where only one rank would get standard input.
    void require_readable(const std::optional<std::string>& path) const;

    /// The execution names the first device.
    Execution run_team(const Workload& workload, const JobContext& job, const std::function<void(const Team&)>& work);

private:
    /// The GPUs of the first backend that has working ones, because another would list the same cards again.
    std::vector<DeviceInfo> usable_gpus(const std::string& backend_id, const JobContext& job);
    std::vector<DeviceChoice> choose_members(const Workload& workload, const JobContext& job);

    Placement placement_;
    std::optional<std::string> checkpoint_path_;
    std::unique_ptr<Checkpoint> checkpoint_;
    std::vector<DeviceChoice> members_; // chosen once, because a rank keeps its device
};

} // namespace dyadic::cli
