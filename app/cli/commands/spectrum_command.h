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
    /// The second function of a cross-correlation.
    virtual std::optional<Function> other_function(const JobContext& /*job*/) { return std::nullopt; }

    SpectrumRequest request_;
    bool p_values_ = false;
    InputOptions input_;

private:
    ComputeOptions compute_;
    ResultOptions result_;
};

} // namespace dyadic::cli
