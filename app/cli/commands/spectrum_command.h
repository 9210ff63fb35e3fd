#pragma once

#include "app/cli/compute_options.h"
#include "app/cli/input_options.h"
#include "app/cli/result_options.h"

namespace dyadic::cli {

/// What `transform` and `correlate` share: one function in, one spectrum out.
class SpectrumCommand : public Command {
public:
    void declare(Options& options) final;
    ExitStatus run() final;

protected:
    virtual void declare_request(Options& options) = 0;
    /// Refuses options that do not go together, before any work.
    virtual void validate() const {}
    /// Reads what else the command needs, and may take the function over more variables. Returns what the don't-cares
    /// of
    /// all that was read count as.
    virtual Completion prepare(const Source& /*source*/, Function& function, const JobContext& /*job*/) {
        return completion_of(function);
    }
    virtual Spectrum compute(Backend& backend, const Function& function, const JobContext& job) = 0;

    SpectrumRequest request_;
    bool p_values_ = false;
    InputOptions input_;

private:
    ComputeOptions compute_;
    ResultOptions result_;
};

} // namespace dyadic::cli
