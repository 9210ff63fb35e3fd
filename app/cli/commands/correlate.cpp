#include "app/cli/commands/commands.h"
#include "app/cli/commands/spectrum_command.h"

namespace dyadic::cli {
namespace {

class CorrelateCommand final : public SpectrumCommand {
    void declare_request(Options& options) override {
        request_.kind = SpectrumKind::autocorrelation;
        options.option("--with", "FILE", "A second function, for the cross-correlation",
                       [this](const std::string& path) {
                           other_path_ = path;
                           request_.kind = SpectrumKind::cross_correlation;
                       });
        options.text("--with-output", "K|NAME", "Its output, if it has several", other_output_);
    }

    Completion prepare(const Source& source, Function& function, const JobContext& job) override {
        Completion completion = completion_of(function);
        if (other_path_) {
            const SecondFunction second = input_.read_second(source, *other_path_, other_output_, "--with-output", job);
            completion.dont_cares += completion_of(second.function).dont_cares;
            completion.value = input_.output_options().dont_care_value;
            std::tie(function, other_) = second.meet(function);
            job.require_unchanged_files(); // the second table may have been copied, and its file is about to be closed
        }
        return completion;
    }

    Spectrum compute(Backend& backend, const Function& function, const JobContext& job) override {
        return compute_spectrum(backend, function, request_, job, other_ ? &*other_ : nullptr);
    }

    std::optional<Function> other_;
    std::optional<std::string> other_path_;
    std::optional<std::string> other_output_;
};

} // namespace

CommandEntry correlate_command() {
    return {"correlate", "The autocorrelation, or the cross-correlation with another function",
            std::make_unique<CorrelateCommand>()};
}

} // namespace dyadic::cli
