#pragma once

#include "engine/core/source.h"

#include <cstdint>
#include <span>
#include <vector>

namespace dyadic {

/// A node's value, or its complement.
struct Signal {
    std::uint32_t code = 0; ///< twice the node, plus 1 for the complement

    std::uint32_t node() const { return code / 2; }
    bool complemented() const { return code % 2 != 0; }
    Signal operator!() const { return {code ^ 1}; }
    [[nodiscard]] Signal complemented_if(bool condition) const { return condition ? !*this : *this; }
    bool operator==(const Signal&) const = default;
};

inline constexpr Signal signal_zero{0};
inline constexpr Signal signal_one{1};

/// A combinational circuit of AND and XOR gates. A gate can only read earlier nodes, so there are no loops.
/// Gates with a constant or a repeated operand are folded away.
class Netlist {
public:
    enum class Kind : std::uint8_t { zero, input, and_gate, xor_gate };

    struct Node {
        Kind kind = Kind::zero;
        Signal left;
        Signal right;
        int input = 0;

        bool is_gate() const { return kind == Kind::and_gate || kind == Kind::xor_gate; }
    };

    /// A node that reads the input with this index.
    Signal add_input(int index);
    std::vector<Signal> add_inputs(std::size_t count);
    /// Gives input i the index `indices[i]`.
    void renumber_inputs(std::span<const int> indices);

    Signal add_and(Signal left, Signal right);
    Signal add_xor(Signal left, Signal right);
    Signal add_or(Signal left, Signal right) { return !add_and(!left, !right); }
    Signal add_choice(Signal condition, Signal if_one, Signal if_zero);
    Signal add_majority(Signal a, Signal b, Signal c);

    const std::vector<Node>& nodes() const { return nodes_; }

private:
    friend class Cones;

    Signal add(Node node);

    std::vector<Node> nodes_{Node{}};
};

struct NetlistOutput {
    Signal value;
    Signal dont_care = signal_zero;
};

/// One entry of `outputs` for each output in the signature.
[[nodiscard]] SourcePointer make_source(Signature signature, Netlist netlist, std::vector<NetlistOutput> outputs);

} // namespace dyadic
