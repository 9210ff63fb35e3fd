#include "engine/io/read/examples.h"

#include "app/cli/commands/commands.h"
#include "app/cli/result_options.h"
#include "engine/io/write/json.h"

namespace dyadic::cli {
namespace {

class ExamplesCommand final : public Command {
public:
    void declare(Options& options) override { result_.declare(options, {TableFormat::text, TableFormat::json}); }

    ExitStatus run() override {
        Json json{{"format_version", result_format_version}};
        Rows rows;
        for (const Example& example : examples()) {
            json["examples"].push_back(
                {{"pattern", example.pattern}, {"sample", example.sample}, {"description", example.description}});
            rows.push_back({std::string(example.pattern), std::string(example.description)});
        }
        result_.write_report(json, rows);
        return done;
    }

private:
    ResultOptions result_;
};

} // namespace

CommandEntry examples_command() {
    return {"examples", "List the built-in functions", std::make_unique<ExamplesCommand>()};
}

} // namespace dyadic::cli
