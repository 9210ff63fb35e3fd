#include "engine/circuit/simulator.h"

#include "engine/circuit/gate_kernel.h"
#include "engine/core/limits.h"
#include "engine/core/parallel.h"
#include "engine/core/stop_point.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>

namespace dyadic {
namespace {

using Kind = Netlist::Kind;

int variable_of(const Netlist::Node& node, std::span<const int> inputs) {
    return static_cast<int>(std::ranges::find(inputs, node.input) - inputs.begin());
}

/// Slot i holds variable i, slot n the constant 0, and the later ones gates.
struct Program {
    std::vector<GateStep> steps;
    std::vector<std::uint32_t> output_slots;
    std::uint32_t slots = 0;
};

/// A gate's slot is reused after its last reader, so a long circuit needs only as many slots as it is wide.
Program compile(const Netlist& netlist, std::span<const Signal> outputs, std::span<const int> inputs) {
    const auto& nodes = netlist.nodes();
    std::vector<std::uint32_t> last_reader(nodes.size()); // 0 for a node that these outputs do not need
    for (const Signal output : outputs) {
        last_reader[output.node()] = std::numeric_limits<std::uint32_t>::max();
    }
    for (auto index = static_cast<std::uint32_t>(nodes.size() - 1); index > 0; --index) {
        for (const Signal operand : {nodes[index].left, nodes[index].right}) {
            if (last_reader[index] != 0 && last_reader[operand.node()] == 0) {
                last_reader[operand.node()] = index;
            }
        }
        stop_point(index);
    }

    const auto zero_slot = static_cast<std::uint32_t>(inputs.size());
    Program program{.slots = zero_slot + 1};
    std::vector<std::uint32_t> slot(nodes.size(), zero_slot);
    std::vector<std::uint32_t> spare;
    for (std::uint32_t index = 0; index < nodes.size(); ++index) {
        stop_point(index);
        const Netlist::Node& node = nodes[index];
        if (last_reader[index] == 0) {
            continue;
        }
        if (!node.is_gate()) {
            slot[index] = node.kind == Kind::input ? variable_of(node, inputs) : zero_slot;
            continue;
        }
        for (const Signal operand : {node.left, node.right}) {
            if (last_reader[operand.node()] == index && slot[operand.node()] > zero_slot) {
                spare.push_back(slot[operand.node()]);
            }
        }
        if (spare.empty()) {
            spare.push_back(program.slots++);
        }
        slot[index] = spare.back();
        spare.pop_back();
        program.steps.push_back({slot[index], slot[node.left.node()], slot[node.right.node()],
                                 node.kind == Kind::xor_gate, node.left.complemented(), node.right.complemented()});
    }
    for (const Signal output : outputs) {
        program.output_slots.push_back(slot[output.node()]);
    }
    return program;
}

/// One worker's slots. It refills only the variables that differ from its previous block.
class Slots {
public:
    Slots(std::uint64_t count, std::uint64_t words) : words_(words), lines_(count * words / line_words) {}

    std::uint64_t* operator[](std::uint64_t slot) {
        return reinterpret_cast<std::uint64_t*>(lines_.data()) + slot * words_;
    }

    void load_variables(int variables, std::uint64_t first_word) {
        for (int v = 0; v < variables; ++v) {
            if (!loaded_ || variable_word(v, first_word) != variable_word(v, *loaded_)) {
                std::uint64_t* slot = (*this)[v];
                for (std::uint64_t i = 0; i < words_; ++i) {
                    slot[i] = variable_word(v, first_word + i);
                }
            }
        }
        loaded_ = first_word;
    }

private:
    static constexpr std::uint64_t line_words = 8;
    struct alignas(64) Line {
        std::uint64_t words[line_words];
    };

    std::uint64_t words_;
    std::vector<Line> lines_;
    std::optional<std::uint64_t> loaded_;
};

void run(const Program& program, std::span<const Signal> outputs, std::span<TruthTable* const> tables,
         const JobContext& job) {
    // Long slots spread the cost of each step; all slots together should stay in a near cache.
    constexpr std::uint64_t cached_words = 8192;
    constexpr std::uint64_t most_slot_words = 128;
    constexpr std::uint64_t task_words = pow2(22);
    const int variables = tables.front()->variables();
    const std::uint64_t words = table_words(variables);
    const std::uint64_t slot_words =
        std::clamp(std::bit_floor(std::min(words, cached_words / program.slots)), least_slot_words, most_slot_words);
    const std::uint64_t blocks = divide_up(words, slot_words);
    const std::uint64_t grain = divide_up(task_words, (program.steps.size() + outputs.size()) * slot_words);
    const int workers = worker_count(job, divide_up(blocks, grain));
    require_host_memory(slot_words * 8 * program.slots * workers, "simulating the circuit");
    std::vector<Slots> all_slots;
    all_slots.reserve(workers);
    for (int i = 0; i < workers; ++i) {
        all_slots.emplace_back(program.slots, slot_words);
    }
    parallel_ranges(job, blocks, grain, [&](std::uint64_t first, std::uint64_t last, int worker) {
        Slots& slots = all_slots[worker];
        for (std::uint64_t word = first * slot_words; word < last * slot_words; word += slot_words) {
            slots.load_variables(variables, word);
            run_gates(program.steps, slots[0], slot_words);
            for (std::size_t k = 0; k < outputs.size(); ++k) {
                const std::uint64_t* values = slots[program.output_slots[k]];
                const std::uint64_t flip = outputs[k].complemented() ? ~std::uint64_t{0} : 0;
                std::transform(values, values + std::min(words, slot_words), &tables[k]->words()[word],
                               [flip](std::uint64_t value) { return value ^ flip; });
            }
        }
    });
    std::ranges::for_each(tables, &TruthTable::trim);
}

/// The monomials of an output that is written as an XOR of ANDs of inputs, and nothing otherwise.
/// It visits no more than `budget` nodes, because shared gates could take exponential time.
std::vector<std::uint64_t> monomials(const Netlist& netlist, Signal output, std::span<const int> inputs,
                                     std::int64_t& budget) {
    const auto& nodes = netlist.nodes();

    std::vector<std::uint64_t> masks;
    std::vector<Signal> sum{output};
    std::vector<Signal> product;
    while (!sum.empty()) {
        const Signal term = sum.back();
        sum.pop_back();
        if (--budget < 0) {
            return {};
        }
        if (term.complemented()) {
            masks.push_back(0);
        }
        if (const Netlist::Node& node = nodes[term.node()]; node.kind == Kind::xor_gate) {
            sum.insert(sum.end(), {node.left, node.right});
            continue;
        }
        masks.push_back(0);
        for (product = {term.complemented_if(term.complemented())}; !product.empty();) {
            const Signal factor = product.back();
            product.pop_back();
            const Netlist::Node& node = nodes[factor.node()];
            if (factor.complemented() || (node.kind != Kind::input && node.kind != Kind::and_gate) || --budget < 0) {
                return {};
            }
            if (node.kind == Kind::input) {
                masks.back() |= pow2(variable_of(node, inputs));
            } else {
                product.insert(product.end(), {node.left, node.right});
            }
        }
    }
    return masks;
}

} // namespace

std::vector<TruthTable> simulate(const Netlist& netlist, std::span<const Signal> outputs, std::span<const int> inputs,
                                 const JobContext& job) {
    // One Reed-Muller transform costs about as much as this many terms, so a longer ANF is not simulated.
    constexpr std::size_t long_polynomial = 64;
    const auto variables = static_cast<int>(inputs.size());
    require_host_memory(outputs.size() * table_words(variables) * 8, "the truth table");
    std::vector<TruthTable> tables;
    tables.reserve(outputs.size());
    std::vector<Signal> simulated;
    std::vector<TruthTable*> targets;
    // Enough for all outputs together if they are trees.
    std::int64_t budget = 2 * std::ssize(netlist.nodes()) + std::ssize(outputs);
    for (const Signal output : outputs) {
        job.check();
        TruthTable& table = tables.emplace_back(variables);
        if (const auto terms = monomials(netlist, output, inputs, budget); terms.size() >= long_polynomial) {
            for (const std::uint64_t term : terms) {
                table.set(term, !table[term]);
            }
            table = moebius(std::move(table));
        } else {
            simulated.push_back(output);
            targets.push_back(&table);
        }
    }
    if (!simulated.empty()) {
        run(compile(netlist, simulated, inputs), simulated, targets, job);
    }
    return tables;
}

} // namespace dyadic
