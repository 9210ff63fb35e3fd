#include "app/cli/team_options.h"

#include "app/cli/terminal.h"
#include "engine/core/error.h"

#include <fmt/format.h>

#include <set>

namespace dyadic::cli {

void TeamOptions::declare_team(Options& options) {
    declare(options, "; several with commas, or gpus, share the work");
    options.option("--checkpoint", "FILE", "Keep the progress there, and go on from what it holds",
                   [this](const std::string& path) {
                       checkpoint_ = std::make_unique<Checkpoint>(checkpoint_path_.emplace(path));
                   });
}

JobContext TeamOptions::start_team_job() const {
    const JobContext job = start_job();
    return states_threads() ? job : job.with_threads(placement_.cores);
}

void TeamOptions::require_readable(const std::optional<std::string>& path) const {
    if (is_rank() && path == "-") {
        throw InputError("every rank must read the input", "Put it in a file that all machines see");
    }
}

std::vector<DeviceInfo> TeamOptions::usable_gpus(const std::string& backend_id, const JobContext& job) {
    for (const BackendInfo& backend : devices().backends(job)) {
        std::vector<DeviceInfo> gpus;
        std::ranges::copy_if(backend.devices, std::back_inserter(gpus), &DeviceInfo::is_gpu);
        if (gpus.empty() || (!backend_id.empty() && backend_id != backend.id)) {
            continue;
        }
        try {
            (void)devices().open(gpus[placement_.local_rank % gpus.size()]);
            return gpus;
        } catch (const DeviceError& error) {
            if (!backend_id.empty()) {
                throw;
            }
            say(fmt::format("note: {} is left out: {}.", backend.id, error.what()));
        }
    }
    return {};
}

std::vector<DeviceChoice> TeamOptions::choose_members(const Workload& workload, const JobContext& job) {
    std::vector<DeviceChoice> members;
    for (const std::string& id : Options::list_items("--device", lower_case(device().id))) {
        const bool takes_any = id == "gpus" || (is_rank() && id == automatic_device);
        const std::vector<DeviceInfo> gpus = takes_any || (is_rank() && (id == "cuda" || id == "opencl"))
                                                 ? usable_gpus(takes_any ? "" : id, job)
                                                 : std::vector<DeviceInfo>();
        for (const DeviceInfo& gpu : gpus) {
            members.push_back({gpu, "the user chose it"});
        }
        if (gpus.empty() && id == "gpus") {
            throw InputError("there is no GPU", "See dyadic devices, and choose another device");
        }
        if (gpus.empty()) {
            // An empty job opens the device, so that auto passes over one that cannot start.
            const Execution trial = devices().run({takes_any ? "cpu" : id}, workload, job, [](Backend& /*backend*/) {});
            if (!trial.fallback.empty()) {
                say(trial.fallback);
            }
            members.push_back({trial.device, trial.reason});
        }
    }
    if (is_rank()) {
        return {{members[placement_.local_rank % members.size()].device, "each rank takes a device of its machine"}};
    }
    std::set<std::string> seen;
    std::erase_if(members, [&](const DeviceChoice& member) { return !seen.insert(member.device.id).second; });
    return members;
}

Execution TeamOptions::run_team(const Workload& workload, const JobContext& job,
                                const std::function<void(const Team&)>& work) {
    // Only work that keeps no record and has no partner can start again on the CPU.
    if (!is_rank() && !checkpoint_ && !names_several()) {
        return run(workload, job, work);
    }
    if (members_.empty()) {
        members_ = choose_members(workload, job);
    }
    std::vector<Backend*> backends;
    std::vector<std::string> ids;
    for (const DeviceChoice& member : members_) {
        backends.push_back(&devices().open(member.device));
        ids.push_back(member.device.id);
    }
    const Stopwatch watch;
    work(Team(backends, placement_.cluster, checkpoint_.get()));
    job.require_unchanged_files();
    return announced({members_.front().device,
                      ids.size() == 1 ? members_.front().reason : "the user chose " + joined(ids, ", "),
                      {},
                      watch.seconds()});
}

} // namespace dyadic::cli
