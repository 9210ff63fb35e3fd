#pragma once

// The formats that name their variables, so that each output may have its own.

#include "engine/io/write/function_export.h"

namespace dyadic {

void write_anf(Output& output, const FunctionExport& task);
void write_pla(Output& output, const FunctionExport& task);
void write_blif(Output& output, const FunctionExport& task);
void write_verilog(Output& output, const FunctionExport& task);

} // namespace dyadic
