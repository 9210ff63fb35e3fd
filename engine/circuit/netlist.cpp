#include "engine/circuit/netlist.h"

#include "engine/circuit/cones.h"
#include "engine/circuit/simulator.h"
#include "engine/core/limits.h"
#include "engine/core/stop_point.h"

#include <fmt/core.h>

#include <algorithm>

namespace dyadic {
namespace {

class NetlistSource final : public Source {
public:
    NetlistSource(Signature signature, Netlist netlist, std::vector<NetlistOutput> outputs)
        : Source(std::move(signature)), netlist_(std::move(netlist)), outputs_(std::move(outputs)) {}

    std::vector<int> support(std::size_t output) const override {
        const std::scoped_lock lock(finding_supports_);
        if (supports_.empty()) {
            supports_ = supports_of(netlist_, outputs_, max_variables + 1);
        }
        return supports_[output];
    }

    std::vector<Function> evaluate(std::span<const std::size_t> outputs, std::span<const int> inputs,
                                   const JobContext& job) const override {
        std::vector<Signal> signals;
        for (const std::size_t output : outputs) {
            signals.push_back(outputs_[output].value);
            if (outputs_[output].dont_care != signal_zero) {
                signals.push_back(outputs_[output].dont_care);
            }
        }
        const Netlist cone = cones_.cut(signals);
        std::vector<TruthTable> tables = simulate(cone, signals, inputs, job);
        std::vector<Function> functions;
        auto next = tables.begin();
        for (const std::size_t output : outputs) {
            Function& function = functions.emplace_back();
            TruthTable table = std::move(*next++);
            if (outputs_[output].dont_care != signal_zero) {
                table &= ~*next;
                function.dont_cares = std::move(*next++);
            }
            function.values = std::move(table);
        }
        return functions;
    }

private:
    Netlist netlist_;
    std::vector<NetlistOutput> outputs_;
    Cones cones_{netlist_};
    mutable std::mutex finding_supports_;
    mutable std::vector<std::vector<int>> supports_;
};

} // namespace

Signal Netlist::add(Node node) {
    if (nodes_.size() > max_gates) {
        throw LimitError(fmt::format("the circuit has more than {} two-input gates", max_gates),
                         "Cut out the outputs that you need");
    }
    stop_point(nodes_.size());
    nodes_.push_back(node);
    return {static_cast<std::uint32_t>(2 * (nodes_.size() - 1))};
}

Signal Netlist::add_input(int index) {
    return add({.kind = Kind::input, .input = index});
}

std::vector<Signal> Netlist::add_inputs(std::size_t count) {
    std::vector<Signal> inputs(count);
    std::ranges::generate(inputs, [this, index = 0]() mutable { return add_input(index++); });
    return inputs;
}

void Netlist::renumber_inputs(std::span<const int> indices) {
    for (Node& node : nodes_) {
        if (node.kind == Kind::input) {
            node.input = indices[node.input];
        }
    }
}

Signal Netlist::add_and(Signal left, Signal right) {
    if (left == signal_zero || right == signal_zero || left == !right) {
        return signal_zero;
    }
    if (left == signal_one || left == right) {
        return right;
    }
    return right == signal_one ? left : add({Kind::and_gate, left, right});
}

Signal Netlist::add_xor(Signal left, Signal right) {
    if (left.node() == 0 || right.node() == 0 || left.node() == right.node()) {
        return {left.code ^ right.code};
    }
    return add({Kind::xor_gate, left, right});
}

Signal Netlist::add_choice(Signal condition, Signal if_one, Signal if_zero) {
    return add_xor(if_zero, add_and(condition, add_xor(if_one, if_zero)));
}

Signal Netlist::add_majority(Signal a, Signal b, Signal c) {
    return add_choice(add_xor(a, b), c, a);
}

SourcePointer make_source(Signature signature, Netlist netlist, std::vector<NetlistOutput> outputs) {
    return std::make_shared<NetlistSource>(std::move(signature), std::move(netlist), std::move(outputs));
}

} // namespace dyadic
