#include "engine/io/read/circuits/net_graph.h"

#include "engine/circuit/families.h"
#include "engine/core/limits.h"
#include "engine/core/names.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace dyadic {
namespace {

using Kind = NetGraph::Gate::Kind;

Signal add_cover(Netlist& netlist, const NetGraph::Gate& gate, std::span<const Signal> fanins) {
    Signal sum = signal_zero;
    for (std::size_t row = 0; row < gate.number; ++row) {
        Signal product = signal_one;
        for (std::size_t i = 0; i < fanins.size(); ++i) {
            if (const char symbol = gate.data[row * fanins.size() + i]; symbol != '-') {
                product = netlist.add_and(product, fanins[i].complemented_if(symbol == '0'));
            }
        }
        sum = netlist.add_or(sum, product);
    }
    return sum;
}

Signal add_lookup(Netlist& netlist, std::string_view digits, std::span<const Signal> fanins) {
    std::vector<Signal> values;
    values.reserve(4 * digits.size());
    for (std::size_t bit = 0; bit < 4 * digits.size(); ++bit) {
        values.push_back(
            signal_zero.complemented_if(((hex_digit(digits[digits.size() - 1 - bit / 4]) >> (bit % 4)) & 1) != 0));
    }
    return add_selection(netlist, fanins, std::move(values));
}

Signal add_gate(Netlist& netlist, const NetGraph::Gate& gate, std::span<Signal> fanins) {
    for (std::size_t i = 0; i < fanins.size(); ++i) {
        fanins[i] = fanins[i].complemented_if(((gate.inverted_fanins >> std::min<std::size_t>(i, 7)) & 1) != 0);
    }
    switch (gate.kind) {
    case Kind::input:
        return netlist.add_input(static_cast<int>(gate.number));
    case Kind::parity:
        return add_parity(netlist, fanins);
    case Kind::cover:
        return add_cover(netlist, gate, fanins);
    case Kind::lookup:
        return add_lookup(netlist, gate.data, fanins);
    case Kind::all:
        break;
    }
    return add_product(netlist, fanins);
}

} // namespace

NetGraph::Net NetGraph::add_net(std::string_view name) {
    if (nets_.size() >= max_gates) {
        throw LimitError(fmt::format("the circuit has more than {} nets", max_gates),
                         "Cut out the outputs that you need", text_.position(name));
    }
    nets_.push_back({name});
    return static_cast<Net>(nets_.size() - 1);
}

std::size_t NetNames::place_of(std::string_view name, std::uint32_t hash) const {
    std::size_t place = hash & (slots_.size() - 1);
    while (slots_[place].net != none && (slots_[place].hash != hash || graph_.name_of(slots_[place].net) != name)) {
        place = (place + 1) & (slots_.size() - 1);
    }
    return place;
}

NetGraph::Net NetNames::operator[](std::string_view name) {
    if (2 * count_ >= slots_.size()) {
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.net != none) {
                std::size_t place = slot.hash & (slots_.size() - 1);
                while (slots_[place].net != none) {
                    place = (place + 1) & (slots_.size() - 1);
                }
                slots_[place] = slot;
            }
        }
    }
    const std::uint32_t hash = hash_of(name);
    Slot& slot = slots_[place_of(name, hash)];
    if (slot.net == none) {
        slot = {hash, graph_.add_net(name)};
        ++count_;
    }
    return slot.net;
}

void NetGraph::drive(Net net, std::string_view place, const Gate& gate, std::span<const Net> fanins) {
    Entry& entry = nets_[net];
    if (is_driven(net)) {
        throw text_.error(
            place,
            fmt::format("{} is driven here and in line {}", in_quotes(entry.name), text_.position(entry.place).line),
            "Rename or remove one of the two");
    }
    entry = {entry.name, place, gate, fanins_.size(), static_cast<std::uint32_t>(fanins.size())};
    fanins_.insert(fanins_.end(), fanins.begin(), fanins.end());
}

void NetGraph::require_driven(Net net) const {
    if (!is_driven(net)) {
        throw text_.error(nets_[net].name, in_quotes(nets_[net].name) + " is used and never driven",
                          "Declare it as an input, or give it a gate");
    }
}

std::vector<Signal> NetGraph::build(Netlist& netlist, std::span<const Net> outputs, const JobContext& job) const {
    enum class State : std::uint8_t { unseen, open, built };
    std::vector<State> states(nets_.size());
    std::vector<Signal> signals(nets_.size());
    std::vector<std::pair<Net, std::uint32_t>>
        path; // each net with its next fan-in; a chain may be too deep to recurse
    std::vector<Signal> operands;
    // A net that no output reads may be undriven, as Yosys leaves some. It is still searched for a loop.
    bool is_needed = true;
    const auto enter = [&](Net net) {
        if (is_needed) {
            require_driven(net);
        }
        if (states[net] == State::open) {
            throw text_.error(nets_[net].place, in_quotes(nets_[net].name) + " depends on itself",
                              "Cut the loop: only combinational circuits have a truth table");
        }
        if (states[net] == State::unseen) {
            states[net] = State::open;
            path.emplace_back(net, 0);
        }
    };
    const auto build_from = [&](Net start) {
        for (enter(start); !path.empty();) {
            auto& [net, next] = path.back();
            const Entry& entry = nets_[net];
            const auto fanins = std::span(fanins_).subspan(entry.first_fanin, entry.fanins);
            if (next < fanins.size()) {
                enter(fanins[next++]);
                continue;
            }
            if (is_needed) {
                operands.resize(fanins.size());
                std::ranges::transform(fanins, operands.begin(), [&](Net fanin) { return signals[fanin]; });
                signals[net] = add_gate(netlist, entry.gate, operands).complemented_if(entry.gate.inverted);
            }
            states[net] = State::built;
            path.pop_back();
            job.check();
        }
    };
    std::ranges::for_each(outputs, build_from);
    is_needed = false;
    for (Net net = 0; net < nets_.size(); ++net) {
        build_from(net);
    }
    return signals;
}

void require_terminals(const Text& text, const Signature& signature) {
    if (signature.outputs.empty()) {
        throw text.error(text.end(), "there is no output to analyse", "Declare at least one");
    }
    if (std::max(signature.inputs.size(), signature.outputs.size()) > max_terminals) {
        throw LimitError(fmt::format("there are more than {} inputs or outputs", max_terminals),
                         "Cut out the outputs that you need", {text.name});
    }
}

SourcePointer graph_source(const Text& text, Signature signature, const NetGraph& graph,
                           std::span<const NetGraph::Net> outputs,
                           std::span<const std::optional<NetGraph::Net>> dont_cares, const JobContext& job) {
    require_terminals(text, signature);
    Netlist netlist;
    std::vector<NetGraph::Net> needed(outputs.begin(), outputs.end());
    for (const std::optional<NetGraph::Net>& open : dont_cares) {
        if (open) {
            needed.push_back(*open);
        }
    }
    const std::vector<Signal> signals = graph.build(netlist, needed, job);
    std::vector<NetlistOutput> results;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const std::optional<NetGraph::Net> open = dont_cares.empty() ? std::nullopt : dont_cares[i];
        results.push_back({signals[outputs[i]], open ? signals[*open] : signal_zero});
    }
    return make_source(std::move(signature), std::move(netlist), std::move(results));
}

} // namespace dyadic
