#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stop_token>
#include <string>

namespace dyadic {

/// Runs jobs in the background. Each lane, such as a device, has one worker thread that takes its jobs in order.
/// One thread owns the queue and submits to it.
class JobQueue {
public:
    /// A job must not throw. It runs even if it was stopped while it waited, so that it can say so.
    using Job = std::function<void(const std::stop_token&)>;

    JobQueue();
    /// Stops all jobs, and waits for them.
    ~JobQueue();

    /// Returns the means to stop the job.
    std::stop_source submit(const std::string& lane, Job job);

private:
    class Lane;
    std::map<std::string, std::unique_ptr<Lane>> lanes_;
};

} // namespace dyadic
