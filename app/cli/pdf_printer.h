#pragma once

#include "engine/report/benchmark_charts.h"

// A PDF needs Qt, which the command does without. It has dyadic-workbench, from its own folder, print one.

namespace dyadic::cli {

/// Throws InputError if the workbench is not there.
void require_pdf_printer();

/// Throws OutputError.
void print_pdf(std::span<const NamedRun> runs, const std::string& path);

} // namespace dyadic::cli
