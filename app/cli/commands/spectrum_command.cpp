#include "app/cli/commands/spectrum_command.h"

#include "engine/analysis/meaning.h"

namespace dyadic::cli {
namespace {

/// An exported spectrum says how to invert it, and its reader has put it into natural order.
void adopt_conventions(SpectrumRequest& request, const SpectrumRequest& stored) {
    if (stored.kind != request.kind) {
        throw InputError("the file holds another transform: " + spectrum_title(stored), "Name that one");
    }
    request.order = Order::natural;
    request.polarity = stored.polarity;
}

} // namespace

void SpectrumCommand::declare(Options& options) {
    declare_request(options);
    options.choice<Encoding>("--encoding", "The numbers that 0 and 1 stand for; pm1 is +1 and -1", request_.encoding);
    input_.declare(options);
    compute_.declare(options);
    result_.declare_for_values(options);
}

ExitStatus SpectrumCommand::run() {
    const ExportOptions export_options = result_.export_options();
    validate();
    result_.require_destination();
    if (p_values_) {
        request_.kind = request_.kind == SpectrumKind::walsh
                            ? SpectrumKind::p_values
                            : throw InputError("only a Walsh spectrum has p-values", "Leave --p-values out");
    }
    request_.algorithm = compute_.algorithm();

    const JobContext job = compute_.start_job();
    if (request_.inverse) {
        input_.prefer_spectrum();
    }
    const Reading reading = input_.read(job.part(0, 0));
    const SourcePointer& source = reading.source;
    const std::size_t output = input_.single_output(*source);
    const auto workload = [&](int variables) {
        Workload work = spectrum_workload(request_.kind, variables);
        work.transfer_bytes += work.memory_bytes;
        return work;
    };
    if (const std::optional<int> variables = input_.fixed_variables(*source)) {
        (void)workload(*variables); // a correlation's limit, like the disk's, shows before the table is computed
        require_export_space(result_.path(),
                             request_.kind == SpectrumKind::reed_muller ? ElementType::bits : integer_type(*variables),
                             *variables, export_options);
    }
    Function function = input_.evaluate(*source, output, job.part(0, 0.1));
    if (request_.inverse && reading.spectrum && !reading.spectrum->inverse) {
        adopt_conventions(request_, *reading.spectrum);
    }
    const Completion completion = prepare(*source, function, job.part(0.1, 0.1));

    std::unique_ptr<Spectrum> spectrum;
    const Execution execution = compute_.run(workload(function.variable_count()), job, [&](Backend& backend) {
        spectrum = std::make_unique<Spectrum>(compute(backend, function, job.part(0.1, 0.3)));
    });
    const Provenance provenance{source->signature().name, function.name, function.variables,
                                input_.output_options(),  execution,     completion};
    export_spectrum(result_.destination(), *spectrum, provenance, export_options, job.part(0.3, 1));
    return done;
}

} // namespace dyadic::cli
