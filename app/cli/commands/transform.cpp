#include "app/cli/commands/commands.h"
#include "app/cli/commands/spectrum_command.h"
#include "engine/io/read/basis_file.h"

namespace dyadic::cli {
namespace {

class TransformCommand final : public SpectrumCommand {
    void declare_request(Options& options) override {
        options.option(
            "transform", Options::alternatives(Names<Transform>::list) + "|custom", "Which transform",
            [this](const std::string& name) {
                request_.kind = lower_case(name) == name_of(SpectrumKind::custom)
                                    ? SpectrumKind::custom
                                    : static_cast<SpectrumKind>(from_name<Transform>(name));
            },
            true);
        options.choice<Order>("--order", "The order of a Walsh spectrum (default: natural)", request_.order);
        options.number<std::uint64_t>("--polarity", "P", "Reed-Muller: bit i of P complements variable i",
                                      request_.polarity, 0, UINT64_MAX);
        options.flag("--p-values", "Walsh: log10 of each coefficient's p-value for a random function", p_values_);
        options.flag("--inverse", "The input is a spectrum; give the function", request_.inverse);
        options.text("--kernel", "NUMBERS", "custom: a 2 by 2 kernel, \"1,1;1,-1\", or one for each variable",
                     kernels_);
        options.text("--basis", "FILE", "custom: such kernels or a full matrix, as text or .npy", basis_path_);
    }

    void validate() const override {
        const int given = (kernels_ ? 1 : 0) + (basis_path_ ? 1 : 0);
        const bool is_custom = request_.kind == SpectrumKind::custom;
        if (given != (is_custom ? 1 : 0)) {
            throw InputError("a basis belongs to the transform custom, which takes one",
                             "Write transform custom with either --kernel or --basis");
        }
        if (is_custom && request_.inverse) {
            throw InputError("a custom transform has no inverse of its own", "Give the inverse basis");
        }
    }

    Spectrum compute(Backend& backend, const Function& function, const JobContext& job) override {
        if (request_.kind != SpectrumKind::custom) {
            return compute_spectrum(backend, function, request_, job);
        }
        (void)resolved_request(request_, function); // refuses an order or a polarity
        const std::string numbers = basis_path_ ? load_file(*basis_path_, job) : kernels_.value_or("");
        return basis_spectrum(backend, function,
                              read_basis({basis_path_.value_or("--kernel"), numbers}, function.variable_count()),
                              request_.encoding, job);
    }

    std::optional<std::string> kernels_;
    std::optional<std::string> basis_path_;
};

} // namespace

CommandEntry transform_command() {
    return {"transform", "The Walsh, Reed-Muller, arithmetic or Haar spectrum, its inverse, or one in your own basis",
            std::make_unique<TransformCommand>()};
}

} // namespace dyadic::cli
