#pragma once

#include "engine/circuit/netlist.h"

namespace dyadic {

/// The tables of `outputs`, with input `inputs[i]` as bit i of the index. `inputs` covers all that they read.
/// The gates run on one cached block of the table at a time, and on the job's threads.
[[nodiscard]] std::vector<TruthTable> simulate(const Netlist& netlist, std::span<const Signal> outputs,
                                               std::span<const int> inputs, const JobContext& job);

} // namespace dyadic
