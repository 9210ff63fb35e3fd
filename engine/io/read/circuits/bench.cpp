#include "engine/core/names.h"
#include "engine/io/read/circuits/circuit_formats.h"
#include "engine/io/read/circuits/net_graph.h"

#include <fmt/core.h>

#include <algorithm>

namespace dyadic {
namespace {

using Gate = NetGraph::Gate;
using Kind = Gate::Kind;

constexpr std::string_view gate_separators = "(),;";
constexpr int any_count = -1;
constexpr std::size_t most_lookup_fanins = 16;

struct GateType {
    std::string_view name;
    Gate gate;
    int fanins;
};

constexpr GateType gate_types[] = {{"and", {Kind::all}, any_count},
                                   {"nand", {Kind::all, true}, any_count},
                                   {"or", {Kind::all, true, 0xff}, any_count},
                                   {"nor", {Kind::all, false, 0xff}, any_count},
                                   {"xor", {Kind::parity}, any_count},
                                   {"xnor", {Kind::parity, true}, any_count},
                                   {"not", {Kind::all, true}, 1},
                                   {"buf", {Kind::all}, 1},
                                   {"buff", {Kind::all}, 1},
                                   {"mux", {.kind = Kind::cover, .number = 2, .data = "11-0-1"}, 3}, // as ABC reads it
                                   {"vdd", {Kind::all}, 0},
                                   {"gnd", {Kind::all, true}, 0}};

Gate lookup_gate(const Text& text, std::string_view word, std::size_t fanins) {
    std::string_view digits = word.substr(has_hex_prefix(word) ? 2 : 0);
    if (digits.empty() || std::ranges::any_of(digits, [](char c) { return hex_digit(c) < 0; })) {
        throw text.error(word, "expected a LUT's table, and found " + in_quotes(word),
                         "Write it in hex, as in LUT 0xe (a, b)");
    }
    digits.remove_prefix(std::min(digits.size(), digits.find_first_not_of('0')));
    if (fanins > most_lookup_fanins || digits.size() > divide_up(pow2(static_cast<int>(fanins)), 4)) {
        throw text.error(word, fmt::format("this table does not suit a LUT of {} inputs", fanins),
                         fmt::format("Give 2^n bits for n inputs, with n up to {}", most_lookup_fanins));
    }
    return {.kind = Kind::lookup, .data = digits};
}

/// "name = TYPE(fan-ins)"
void read_gate(const Text& text, std::string_view name, std::string_view rest, NetGraph& graph, NetNames& nets) {
    const bool is_closed = rest.find('(') == std::string_view::npos || rest.find(')') != std::string_view::npos;
    const std::string_view word = take_word(rest, gate_separators);
    const std::string type = lower_case(word);
    if (type.find("dff") != std::string::npos || type.find("latch") != std::string::npos) {
        throw text.error(word, "a DFF makes the circuit sequential",
                         "Cut each flip-flop into an input and an output first");
    }
    const std::string_view table = type == "lut" ? take_word(rest, gate_separators) : std::string_view();
    std::vector<NetGraph::Net> fanins;
    for (const std::string_view fanin : split_words(rest, gate_separators)) {
        fanins.push_back(nets[fanin]);
    }
    const auto* known = std::ranges::find(gate_types, type, &GateType::name);
    if (type != "lut" && known == std::end(gate_types)) {
        throw text.error(word, in_quotes(word) + " is no gate",
                         "Use AND, NAND, OR, NOR, XOR, XNOR, NOT, BUF, MUX or LUT");
    }
    if (!is_closed ||
        (type != "lut" && (known->fanins == any_count ? fanins.empty() : std::ssize(fanins) != known->fanins))) {
        throw text.error(word, "this gate's list of inputs is incomplete or too long", "Write it as in y = AND(a, b)");
    }
    graph.drive(nets[name], name, type == "lut" ? lookup_gate(text, table, fanins.size()) : known->gate, fanins);
}

} // namespace

SourcePointer read_bench(const Text& text, const JobContext& job) {
    Signature signature{.name = text.name, .spells_inputs = true};
    NetGraph graph(text);
    NetNames nets(graph);
    std::vector<NetGraph::Net> outputs;
    for (std::string_view rest = text.content; !rest.empty(); job.check()) {
        const std::string_view line = before(take_line(rest), "#");
        const bool in_title = signature.inputs.empty() && outputs.empty();
        if (const std::size_t equals = line.find('='); equals != std::string_view::npos && equals != 0) {
            read_gate(text, before(line, "="), line.substr(equals + 1), graph, nets);
            continue;
        }
        const std::vector<std::string_view> words = split_words(line, gate_separators);
        const std::string keyword =
            words.size() == 2 && line.find(')') != std::string_view::npos ? lower_case(words[0]) : "";
        if (keyword == "input") {
            graph.drive(nets[words[1]], words[1],
                        {.kind = Kind::input, .number = static_cast<std::uint32_t>(signature.inputs.size())});
            signature.inputs.emplace_back(words[1]);
        } else if (keyword == "output") {
            outputs.push_back(nets[words[1]]);
            signature.outputs.emplace_back(words[1]);
        } else if (!words.empty() && !in_title) {
            throw text.error(line, in_quotes(line) + " is no statement", "Write INPUT(a), OUTPUT(y) or y = AND(a, b)");
        }
    }
    return graph_source(text, std::move(signature), graph, outputs, {}, job);
}

} // namespace dyadic
