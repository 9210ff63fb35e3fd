#pragma once

// Classic families of functions, as circuits over the inputs x.

#include "engine/circuit/netlist.h"

namespace dyadic {

/// At least `least` inputs are 1.
Signal add_threshold(Netlist& netlist, std::span<const Signal> x, std::uint64_t least);
Signal add_parity(Netlist& netlist, std::span<const Signal> x);
Signal add_product(Netlist& netlist, std::span<const Signal> x);
/// x0x1 + x2x3 + ...
Signal add_inner_product(Netlist& netlist, std::span<const Signal> x);
/// One of the consecutive groups of `width` inputs is all 1.
Signal add_tribes(Netlist& netlist, std::span<const Signal> x, std::size_t width);
/// The entry of `data` whose index is `address`, lowest bit first; 0 past its end.
Signal add_selection(Netlist& netlist, std::span<const Signal> address, std::vector<Signal> data);
/// x(w-1) for the weight w of x, and 0 for weight 0.
Signal add_hidden_weighted_bit(Netlist& netlist, std::span<const Signal> x);

} // namespace dyadic
