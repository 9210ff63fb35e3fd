#pragma once

#include "engine/circuit/netlist.h"

#include <mutex>

namespace dyadic {

/// Cuts cones out of a netlist, each in a time that depends on its own size alone. Any thread may call.
class Cones {
public:
    /// The netlist must outlive it.
    explicit Cones(const Netlist& netlist) : netlist_(netlist) {}

    /// A netlist of the nodes that `signals` read, directly or not. It turns the signals into those of the result.
    [[nodiscard]] Netlist cut(std::span<Signal> signals) const;

private:
    std::vector<std::uint32_t> mark(std::span<const Signal> signals) const;

    const Netlist& netlist_;
    mutable std::mutex mutex_;
    mutable std::vector<std::uint32_t> places_; // of each node in the cone that is being cut; all 0 between two cuts
};

/// The inputs that each output reads, ascending, from one pass over the netlist. A list ends after `most` inputs.
[[nodiscard]] std::vector<std::vector<int>> supports_of(const Netlist& netlist, std::span<const NetlistOutput> outputs,
                                                        std::size_t most);

} // namespace dyadic
