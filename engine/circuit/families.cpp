#include "engine/circuit/families.h"

#include <numeric>

namespace dyadic {
namespace {

/// The number of ones in binary, lowest bit first, by columns of full adders.
std::vector<Signal> add_weight(Netlist& netlist, std::span<const Signal> x) {
    std::vector<Signal> bits;
    for (std::vector<Signal> column(x.begin(), x.end()); !column.empty();) {
        std::vector<Signal> carries;
        Signal sum = column[0];
        for (std::size_t i = 1; i < column.size(); i += 2) {
            const Signal third = i + 1 < column.size() ? column[i + 1] : signal_zero;
            carries.push_back(netlist.add_majority(sum, column[i], third));
            sum = netlist.add_xor(sum, netlist.add_xor(column[i], third));
        }
        bits.push_back(sum);
        column = std::move(carries);
    }
    return bits;
}

} // namespace

Signal add_threshold(Netlist& netlist, std::span<const Signal> x, std::uint64_t least) {
    std::vector<Signal> by_weight;
    for (std::uint64_t weight = 0; weight <= x.size(); ++weight) {
        by_weight.push_back(weight >= least ? signal_one : signal_zero);
    }
    return add_selection(netlist, add_weight(netlist, x), by_weight);
}

Signal add_parity(Netlist& netlist, std::span<const Signal> x) {
    return std::accumulate(x.begin(), x.end(), signal_zero, [&](Signal a, Signal b) { return netlist.add_xor(a, b); });
}

Signal add_product(Netlist& netlist, std::span<const Signal> x) {
    return std::accumulate(x.begin(), x.end(), signal_one, [&](Signal a, Signal b) { return netlist.add_and(a, b); });
}

Signal add_inner_product(Netlist& netlist, std::span<const Signal> x) {
    Signal sum = signal_zero;
    for (std::size_t i = 0; i < x.size(); i += 2) {
        sum = netlist.add_xor(sum, netlist.add_and(x[i], x[i + 1]));
    }
    return sum;
}

Signal add_tribes(Netlist& netlist, std::span<const Signal> x, std::size_t width) {
    Signal any = signal_zero;
    for (std::size_t i = 0; i < x.size(); i += width) {
        any = netlist.add_or(any, add_product(netlist, x.subspan(i, width)));
    }
    return any;
}

Signal add_selection(Netlist& netlist, std::span<const Signal> address, std::vector<Signal> data) {
    data.resize(pow2(static_cast<int>(address.size())), signal_zero);
    for (const Signal bit : address) {
        for (std::size_t i = 0; i < data.size() / 2; ++i) {
            data[i] = netlist.add_choice(bit, data[2 * i + 1], data[2 * i]);
        }
        data.resize(data.size() / 2);
    }
    return data[0];
}

Signal add_hidden_weighted_bit(Netlist& netlist, std::span<const Signal> x) {
    std::vector<Signal> by_weight{signal_zero};
    by_weight.insert(by_weight.end(), x.begin(), x.end());
    return add_selection(netlist, add_weight(netlist, x), by_weight);
}

} // namespace dyadic
