#include "engine/circuit/cones.h"

#include "engine/core/stop_point.h"

#include <algorithm>
#include <iterator>

namespace dyadic {
namespace {

/// Gates that read the same inputs as one of their operands share its list. Null is the empty list.
using InputList = std::shared_ptr<const std::vector<int>>;

InputList united(const InputList& left, const InputList& right, std::size_t most) {
    if (!left || !right || left == right) {
        return left ? left : right;
    }
    const bool is_left_longer = left->size() >= right->size();
    const InputList& longer = is_left_longer ? left : right;
    if (longer->size() == most || std::ranges::includes(*longer, is_left_longer ? *right : *left)) {
        return longer;
    }
    std::vector<int> both;
    std::ranges::set_union(*left, *right, std::back_inserter(both));
    both.resize(std::min(most, both.size()));
    return std::make_shared<const std::vector<int>>(std::move(both));
}

} // namespace

/// Marks the cone's nodes, and lists them in ascending order, without the constant.
std::vector<std::uint32_t> Cones::mark(std::span<const Signal> signals) const {
    std::vector<std::uint32_t> found;
    const auto visit = [&](Signal signal) {
        if (signal.node() != 0 && places_[signal.node()] == 0) {
            places_[signal.node()] = 1;
            found.push_back(signal.node());
        }
    };
    std::ranges::for_each(signals, visit);
    // A search jumps about in memory. Once the cone proves large, a pass over all nodes is faster, and needs no sort.
    const std::size_t large = places_.size() / 32;
    std::size_t next = 0;
    for (; next < found.size() && next < large; ++next) {
        const Netlist::Node& node = netlist_.nodes()[found[next]];
        visit(node.left);
        visit(node.right);
    }
    if (next == found.size()) {
        std::ranges::sort(found);
        return found;
    }
    found.clear();
    for (auto index = static_cast<std::uint32_t>(places_.size() - 1); index > 0; --index) {
        if (places_[index] != 0) {
            const Netlist::Node& node = netlist_.nodes()[index];
            places_[node.left.node()] = places_[node.right.node()] = 1;
            found.push_back(index);
        }
        stop_point(index);
    }
    places_[0] = 0;
    std::ranges::reverse(found);
    return found;
}

Netlist Cones::cut(std::span<Signal> signals) const {
    const std::scoped_lock lock(mutex_);
    places_.resize(netlist_.nodes().size());
    try {
        const std::vector<std::uint32_t> members = mark(signals);
        const auto moved = [&](Signal signal) { return Signal{2 * places_[signal.node()] + signal.code % 2}; };
        Netlist cone;
        cone.nodes_.reserve(members.size() + 1);
        for_steps(members.size(), [&](std::uint64_t i) {
            const Netlist::Node& node = netlist_.nodes()[members[i]];
            places_[members[i]] = cone.add({node.kind, moved(node.left), moved(node.right), node.input}).node();
        });
        std::ranges::transform(signals, signals.begin(), moved);
        std::ranges::for_each(members, [&](std::uint32_t index) { places_[index] = 0; });
        return cone;
    } catch (...) {
        places_.clear();
        throw;
    }
}

std::vector<std::vector<int>> supports_of(const Netlist& netlist, std::span<const NetlistOutput> outputs,
                                          std::size_t most) {
    const std::vector<Netlist::Node>& nodes = netlist.nodes();
    std::vector<std::uint32_t> readers(nodes.size()); // a list is freed after the last one
    for (const NetlistOutput& output : outputs) {
        ++readers[output.value.node()];
        ++readers[output.dont_care.node()];
    }
    for (std::size_t index = nodes.size() - 1; index > 0; --index) {
        if (readers[index] != 0) {
            ++readers[nodes[index].left.node()];
            ++readers[nodes[index].right.node()];
        }
        stop_point(index);
    }
    std::vector<InputList> lists(nodes.size());
    for_steps(nodes.size(), [&](std::uint64_t index) {
        const Netlist::Node& node = nodes[index];
        if (readers[index] != 0 && node.kind == Netlist::Kind::input) {
            lists[index] = std::make_shared<const std::vector<int>>(1, node.input);
        } else if (readers[index] != 0 && node.is_gate()) {
            lists[index] = united(lists[node.left.node()], lists[node.right.node()], most);
            for (const Signal operand : {node.left, node.right}) {
                if (--readers[operand.node()] == 0) {
                    lists[operand.node()].reset();
                }
            }
        }
    });
    std::vector<std::vector<int>> supports;
    for (const NetlistOutput& output : outputs) {
        const InputList list = united(lists[output.value.node()], lists[output.dont_care.node()], most);
        supports.push_back(list ? *list : std::vector<int>());
    }
    return supports;
}

} // namespace dyadic
