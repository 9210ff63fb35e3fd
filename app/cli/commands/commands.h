#pragma once

#include "app/cli/options.h"

namespace dyadic::cli {

std::unique_ptr<Command> transform_command();
std::unique_ptr<Command> correlate_command();
std::unique_ptr<Command> analyze_command();
std::unique_ptr<Command> sbox_command();
std::unique_ptr<Command> screen_command();
std::unique_ptr<Command> convert_command();
std::unique_ptr<Command> eval_command();
std::unique_ptr<Command> devices_command();
std::unique_ptr<Command> selftest_command();
std::unique_ptr<Command> bench_command();
std::unique_ptr<Command> examples_command();

} // namespace dyadic::cli
