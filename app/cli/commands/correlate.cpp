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

    void prepare(const JobContext& job) override {
        if (other_path_) {
            other_ = input_.read_another(*other_path_, other_output_, "--with-output", job);
        }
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
