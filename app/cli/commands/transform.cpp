#include "app/cli/commands/commands.h"
#include "app/cli/commands/spectrum_command.h"

namespace dyadic::cli {
namespace {

class TransformCommand final : public SpectrumCommand {
    void declare_request(Options& options) override {
        options.option(
            "transform", Options::alternatives(Names<Transform>::list), "Which transform",
            [this](const std::string& name) { request_.kind = static_cast<SpectrumKind>(from_name<Transform>(name)); },
            true);
        options.choice<Order>("--order", "The order of a Walsh spectrum (default: natural)", request_.order);
        options.number<std::uint64_t>("--polarity", "P", "Reed-Muller: bit i of P complements variable i",
                                      request_.polarity, 0, UINT64_MAX);
        options.flag("--p-values", "Walsh: log10 of each coefficient's p-value for a random function", p_values_);
        options.flag("--inverse", "The input is a spectrum; give the function", request_.inverse);
    }
};

} // namespace

std::unique_ptr<Command> transform_command() {
    return std::make_unique<TransformCommand>();
}

} // namespace dyadic::cli
