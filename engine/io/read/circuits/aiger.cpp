#include "engine/core/limits.h"
#include "engine/core/names.h"
#include "engine/io/read/circuits/circuit_formats.h"
#include "engine/io/read/circuits/net_graph.h"

#include <fmt/core.h>

#include <algorithm>

namespace dyadic {
namespace {

/// A literal is twice a variable, plus 1 for its complement. Variable 0 is the constant 0.
class AigerReader {
public:
    AigerReader(const Text& text, const JobContext& job)
        : text_(text), job_(job), rest_(text.content), signature_{.name = text.name} {}

    SourcePointer read() {
        read_header();
        return is_binary_ ? read_binary() : read_ascii();
    }

private:
    /// "aag M I L O A", and since version 1.9 perhaps "B C J F".
    void read_header() {
        std::vector<std::string_view> words;
        while (!rest_.empty() && (words.empty() || (lower_case(words[0]) != "aag" && words[0] != "aig"))) {
            words = split_words(take_line(rest_));
        }
        if (words.size() > 3 && parse_unsigned(words[3]).value_or(0) != 0) {
            throw text_.error(words[3], "latches make the circuit sequential",
                              "Cut each latch into an input and an output first");
        }
        if (words.size() < 6 || words.size() > 10) {
            throw text_.error(words.empty() ? text_.end() : words[0], "the header is missing or incomplete",
                              "Start with aag M I L O A");
        }
        is_binary_ = words[0] == "aig";
        const std::uint64_t inputs = text_.count(words[2], "the number of inputs", max_terminals);
        const std::uint64_t outputs = text_.count(words[4], "the number of outputs", max_terminals);
        gates_ = text_.count(words[5], "the number of gates", max_gates);
        largest_ = text_.count(words[1], "the largest variable", UINT64_MAX / 2);
        for (std::size_t i = 6; i < words.size(); ++i) {
            properties_[i - 6] = text_.count(words[i], "a number of properties", max_terminals);
        }
        if (2 * gates_ + outputs > rest_.size() || inputs + gates_ > largest_) {
            throw text_.error(words[0], "the header counts more than the file, or its own first number, has room for",
                              "Check that the file is complete");
        }
        signature_.inputs = numbered_names("x", inputs);
        signature_.outputs = numbered_names("y", outputs);
        require_terminals(text_, signature_);
    }

    struct Literal {
        std::string_view place;
        std::uint64_t code;
    };

    Literal take_literal() {
        const std::string_view word = take_word(rest_);
        return {word, text_.count(word, "a literal", 2 * largest_ + 1)};
    }

    std::vector<Literal> take_outputs() {
        std::vector<Literal> outputs(signature_.outputs.size());
        std::ranges::generate(outputs, [this] { return take_literal(); });
        const auto [bad, constraints, justice, fairness] = properties_;
        std::uint64_t skipped = fairness;
        for (std::uint64_t i = 0; i < bad + constraints + justice; ++i) {
            const std::uint64_t number = text_.count(take_word(rest_), "a property's literal or size", UINT32_MAX);
            skipped += i >= bad + constraints ? number : 0;
        }
        for (std::uint64_t i = 0; i < skipped; ++i) {
            take_literal();
        }
        if (bad + constraints + justice + fairness != 0) {
            signature_.notes.emplace_back("The file's properties and constraints are left out.");
        }
        return outputs;
    }

    /// Lines such as "i0 carry in", up to the comment section.
    void read_symbols() {
        while (!rest_.empty()) {
            std::string_view line = take_line(rest_);
            const std::string word = lower_case(take_word(line));
            if (word == "c") {
                return;
            }
            const std::uint64_t index = word.empty() ? UINT64_MAX : parse_unsigned(word.substr(1)).value_or(UINT64_MAX);
            std::vector<std::string>& names = word.starts_with('i') ? signature_.inputs : signature_.outputs;
            if (!word.empty() && is_digit(word[0]) && !is_binary_) {
                throw text_.error(line, "there are more lines of numbers than the header counts", "Correct the header");
            }
            if (index < names.size() && (word[0] == 'i' || word[0] == 'o') && !trimmed(line).empty()) {
                names[index] = trimmed(line);
            }
        }
    }

    SourcePointer read_ascii() {
        using Net = NetGraph::Net;
        NetGraph graph(text_);
        std::unordered_map<std::uint64_t, Net> nets{{0, graph.add_net("0")}};
        graph.drive(nets[0], text_.content, {.inverted = true});
        const auto net_of = [&](const Literal& literal) {
            const auto [entry, is_new] = nets.try_emplace(literal.code / 2);
            return is_new ? entry->second = graph.add_net(literal.place) : entry->second;
        };
        const auto take_defined = [&] {
            const Literal literal = take_literal();
            if (literal.code % 2 != 0 || literal.code == 0) {
                throw text_.error(literal.place, "an input or a gate cannot be this literal", "Use an even one from 2");
            }
            return literal;
        };
        for (std::uint32_t i = 0; i < signature_.inputs.size(); ++i) {
            const Literal input = take_defined();
            graph.drive(net_of(input), input.place, {.kind = NetGraph::Gate::Kind::input, .number = i});
        }
        std::vector<Net> outputs;
        for (const Literal& output : take_outputs()) {
            outputs.push_back(graph.add_net(output.place));
            graph.drive(outputs.back(), output.place, {.inverted = output.code % 2 != 0}, std::array{net_of(output)});
        }
        for (std::uint64_t i = 0; i < gates_; ++i, job_.check()) {
            const Literal gate = take_defined();
            const Literal left = take_literal();
            const Literal right = take_literal();
            const auto inverted = static_cast<std::uint8_t>(left.code % 2 + 2 * (right.code % 2));
            graph.drive(net_of(gate), gate.place, {.inverted_fanins = inverted},
                        std::array{net_of(left), net_of(right)});
        }
        read_symbols();
        return graph_source(text_, std::move(signature_), graph, outputs, {}, job_);
    }

    /// `from` minus a number that comes seven bits to a byte, the lowest first.
    std::uint64_t take_difference(std::uint64_t from, std::uint64_t least) {
        const std::size_t start = text_.content.size() - rest_.size();
        std::uint64_t number = 0;
        for (int shift = 0; shift < 35 && !rest_.empty(); shift += 7) {
            const auto byte = static_cast<std::uint8_t>(rest_.front());
            rest_.remove_prefix(1);
            number |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80 && number >= least && number <= from) {
                return from - number;
            }
            if (byte < 0x80) {
                break;
            }
        }
        throw text_.byte_error(start, "a gate is cut off, or reads a literal that does not come before it",
                               "Check that the file is complete, and was copied as binary");
    }

    /// The inputs are the first variables, and the gates follow in order.
    SourcePointer read_binary() {
        const std::vector<Literal> literals = take_outputs();
        rest_.remove_prefix(std::min(rest_.size() - 1, rest_.find('\n')) + 1);
        Netlist netlist;
        std::vector<Signal> signals = netlist.add_inputs(signature_.inputs.size());
        signals.insert(signals.begin(), signal_zero);
        const auto signal_of = [&](std::uint64_t code) { return signals[code / 2].complemented_if(code % 2 != 0); };
        for (std::uint64_t i = 0; i < gates_; ++i, job_.check()) {
            const std::uint64_t left = take_difference(2 * signals.size(), 1);
            signals.push_back(netlist.add_and(signal_of(left), signal_of(take_difference(left, 0))));
        }
        std::vector<NetlistOutput> outputs;
        for (const Literal& literal : literals) {
            if (literal.code / 2 >= signals.size()) {
                throw text_.error(literal.place, "this output is never driven", "Correct the literal");
            }
            outputs.push_back({signal_of(literal.code)});
        }
        read_symbols();
        return make_source(std::move(signature_), std::move(netlist), std::move(outputs));
    }

    const Text& text_;
    const JobContext& job_;
    std::string_view rest_;
    Signature signature_;
    bool is_binary_ = false;
    std::uint64_t largest_ = 0;
    std::uint64_t gates_ = 0;
    std::array<std::uint64_t, 4> properties_{};
};

} // namespace

SourcePointer read_aiger(const Text& text, const JobContext& job) {
    return AigerReader(text, job).read();
}

} // namespace dyadic
