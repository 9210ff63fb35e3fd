#include "app/cli/commands/commands.h"
#include "app/cli/terminal.h"
#include "engine/backends/gpu/driver_probe.h"
#include "engine/core/error.h"

int main(int argc, char** argv) {
    using namespace dyadic::cli;
    dyadic::gpu::serve_driver_probe(argc, argv);
    try {
        const CommandEntry commands[] = {
            {"transform", "The Walsh, Reed-Muller, arithmetic or Haar spectrum, or its inverse", transform_command()},
            {"correlate", "The autocorrelation, or the cross-correlation with another function", correlate_command()},
            {"analyze", "The criteria of each output, with their witnesses", analyze_command()},
            {"sbox", "The criteria and tables of an S-box", sbox_command()},
            {"screen", "Score, filter and rank many functions or S-boxes", screen_command()},
            {"convert", "Write a function in another format", convert_command()},
            {"eval", "A truth table, or a Fourier expansion, at many points", eval_command()},
            {"devices", "List the backends and devices, and say what auto would choose", devices_command()},
            {"selftest", "Check every primitive of a device against the reference", selftest_command()},
            {"bench", "Time the transforms on this machine's devices", bench_command()},
            {"examples", "List the built-in functions", examples_command()},
        };
        const ExitStatus status = dispatch(argc, argv, commands);
        clear_progress();
        return status;
    } catch (const dyadic::InputError& error) {
        say(error.what());
        return bad_input;
    } catch (const std::bad_alloc&) {
        say("out of memory. Use a smaller input, or make more memory available.");
    } catch (const std::exception& error) {
        say(error.what());
    }
    return failed;
}
