#pragma once

#include "engine/analysis/envelope.h"
#include "engine/analysis/function_analysis.h"
#include "ui/document/job_runner.h"

#include <list>
#include <mutex>

namespace dyadic::ui {

/// A finished spectrum, which views and jobs share.
struct SpectrumResult {
    SpectrumOverview overview;
    Execution execution;
    /// Of a Walsh spectrum that comes in slices, once a job has asked for it.
    mutable std::shared_ptr<const WalshSummary> summary;
    mutable std::timed_mutex summarising;
};

/// The window stages data on the disk only to keep to the user's limit. Throws LimitError if RAM could not hold them.
void requireWhole(const Workload& workload);
using ResultPointer = std::shared_ptr<const SpectrumResult>;

/// The spectra that views have asked for. Those that no view holds take at most half of the memory limit, and at most
/// 512 MiB. Any thread may call.
class SpectrumCache {
public:
    /// Computes it if need be, on the worker's device. `other` is the second function of a cross-correlation.
    ResultPointer spectrum(Worker& worker, const std::shared_ptr<const Function>& function, SpectrumRequest request,
                           const std::shared_ptr<const Function>& other = {});
    /// Calls `body` with an analysis of the function that shares its Walsh spectrum.
    void analyse(Worker& worker, const std::shared_ptr<const Function>& function,
                 const std::function<void(FunctionAnalysis&)>& body);

    /// Forgets the spectra of functions that are gone.
    void prune();
    /// Also forgets what is still being computed.
    void clear();

private:
    struct Entry {
        std::weak_ptr<const Function> function;
        std::weak_ptr<const Function> other; // or the function again
        SpectrumRequest request;
        ResultPointer result;
    };

    void trim(std::uint64_t bytes);

    std::mutex mutex_;
    std::list<Entry> entries_; // the latest first
    std::uint64_t generation_ = 0;
    std::uint64_t lastSize_ = 0;
};

} // namespace dyadic::ui
