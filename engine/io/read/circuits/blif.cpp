#include "engine/core/limits.h"
#include "engine/core/names.h"
#include "engine/io/read/circuits/blif_models.h"
#include "engine/io/read/circuits/circuit_formats.h"
#include "engine/io/read/circuits/net_graph.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace dyadic {
namespace {

using Net = NetGraph::Net;
using Kind = NetGraph::Gate::Kind;

/// Copies the networks of a hierarchy into one graph.
class Flattener {
public:
    Flattener(const Text& text, const std::vector<blif::Model>& models, NetGraph& graph, const JobContext& job)
        : text_(text), graph_(graph), job_(job) {
        for (const blif::Model& model : models) {
            const blif::Network& logic = model.logic;
            parts_.try_emplace(
                model.name,
                Part{&logic, {logic.inputs.begin(), logic.inputs.end()}, {logic.outputs.begin(), logic.outputs.end()}});
        }
    }

    void add_top(const blif::Network& network, NetNames& nets) {
        constexpr std::uint64_t bytes_per_net = 100;
        require_host_memory(flat_size(network, 0) * bytes_per_net, "the flattened circuit");
        add(network, nets);
    }

private:
    struct Part {
        const blif::Network* network;
        std::unordered_set<std::string_view> inputs;
        std::unordered_set<std::string_view> outputs;
        std::optional<std::uint64_t> size;
    };

    Part& part_of(const blif::Instance& instance) {
        const auto found = parts_.find(instance.model);
        if (found == parts_.end()) {
            throw text_.error(
                instance.model,
                fmt::format("the file has no model {}; it may be a library gate or a latch", in_quotes(instance.model)),
                "Add its .model, or write the circuit with .names");
        }
        return found->second;
    }

    /// A few nested models can stand for billions of gates, so they are counted before any is made.
    std::uint64_t flat_size(const blif::Network& network, int depth) {
        std::uint64_t size = network.covers.size();
        for (const blif::Instance& instance : network.instances) {
            Part& part = part_of(instance);
            if (depth >= max_nesting) {
                throw text_.error(instance.model,
                                  fmt::format("the model {} contains itself, or models nest more than {} deep",
                                              in_quotes(instance.model), max_nesting),
                                  "Flatten the circuit");
            }
            const std::uint64_t inner = part.size ? *part.size : flat_size(*part.network, depth + 1);
            part.size = inner;
            size += 1 + inner + instance.connections.size();
            if (size > max_gates) {
                throw LimitError(fmt::format("the flattened circuit has more than {} nets", max_gates),
                                 "Cut out the outputs that you need", text_.position(instance.model));
            }
        }
        return size;
    }

    void add(const blif::Network& network, NetNames& nets) {
        std::vector<Net> fanins;
        for (const blif::Cover& cover : network.covers) {
            job_.check();
            fanins.clear();
            for (std::size_t i = 0; i + 1 < cover.nets.size(); ++i) {
                fanins.push_back(nets[cover.nets[i]]);
            }
            graph_.drive(nets[cover.nets.back()], cover.nets.back(),
                         {Kind::cover, cover.lists_off_set, 0, cover.row_count, cover.rows}, fanins);
        }
        for (const blif::Instance& instance : network.instances) {
            const Part& part = part_of(instance);
            NetNames inner(graph_);
            for (const auto& [formal, actual] : instance.connections) {
                if (part.inputs.contains(formal)) {
                    graph_.drive(inner[formal], formal, {}, std::array{nets[actual]});
                } else if (part.outputs.contains(formal)) {
                    graph_.drive(nets[actual], actual, {}, std::array{inner[formal]});
                } else {
                    throw text_.error(
                        formal,
                        fmt::format("{} is no input or output of {}", in_quotes(formal), in_quotes(instance.model)),
                        "Use one of the model's own names");
                }
            }
            add(*part.network, inner);
        }
    }

    const Text& text_;
    NetGraph& graph_;
    const JobContext& job_;
    std::unordered_map<std::string_view, Part> parts_;
};

/// The model that no other uses. Of several, the format makes the first model of the file the top.
const blif::Model& top_model(const Text& text, const std::vector<blif::Model>& models, Signature& signature) {
    std::unordered_set<std::string_view> names;
    std::unordered_set<std::string_view> used;
    for (const blif::Model& model : models) {
        if (!names.insert(model.name).second && !model.name.empty()) {
            throw text.error(model.name, "there are two models called " + in_quotes(model.name),
                             "Rename or remove one");
        }
        for (const blif::Network* network : {&model.logic, &model.dont_cares}) {
            std::ranges::for_each(network->instances, [&](const blif::Instance& each) { used.insert(each.model); });
        }
    }
    std::vector<const blif::Model*> tops;
    for (const blif::Model& model : models) {
        if (!used.contains(model.name)) {
            tops.push_back(&model);
        }
    }
    if (tops.size() <= 1) { // with none, the models contain each other, which flattening reports
        return tops.empty() ? models.front() : *tops.front();
    }
    const std::string rivals = fmt::format("{} and {}", in_quotes(tops[0]->name), in_quotes(tops[1]->name));
    if (tops.front() != &models.front()) {
        throw text.error("no other model uses " + rivals + ", so either may be the top",
                         "Move the top to the start of the file, or remove the other");
    }
    signature.notes.push_back("No other model uses " + rivals + ". The first is read as the top.");
    return models.front();
}

} // namespace

SourcePointer read_blif(const Text& text, const JobContext& job) {
    const std::vector<blif::Model> models = blif::parse_models(text, job);
    Signature signature{.name = text.name, .spells_inputs = true};
    const blif::Model& top = top_model(text, models, signature);
    NetGraph graph(text);
    // The don't-care network has names of its own, and shares only the inputs.
    NetNames nets(graph);
    NetNames open_nets(graph);
    for (const std::string_view input : top.logic.inputs) {
        graph.drive(nets[input], input,
                    {.kind = Kind::input, .number = static_cast<std::uint32_t>(signature.inputs.size())});
        graph.drive(open_nets[input], input, {}, std::array{nets[input]});
        signature.inputs.emplace_back(input);
    }
    Flattener flattener(text, models, graph, job);
    flattener.add_top(top.logic, nets);
    flattener.add_top(top.dont_cares, open_nets);

    const std::unordered_set inputs(top.logic.inputs.begin(), top.logic.inputs.end());
    std::vector<Net> outputs;
    std::vector<std::optional<Net>> dont_cares;
    for (const std::string_view output : top.logic.outputs) {
        const bool is_open = open_nets.contains(output) && !inputs.contains(output);
        outputs.push_back(nets[output]);
        dont_cares.push_back(is_open ? std::optional(open_nets[output]) : std::nullopt);
        signature.outputs.emplace_back(output);
    }
    return graph_source(text, std::move(signature), graph, outputs, dont_cares, job);
}

} // namespace dyadic
