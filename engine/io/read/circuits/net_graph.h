#pragma once

#include "engine/circuit/netlist.h"
#include "engine/io/read/text.h"

#include <unordered_map>

namespace dyadic {

/// A circuit as files give it: named nets that are driven in any order. Names and places are views into the text.
class NetGraph {
public:
    using Net = std::uint32_t;

    struct Gate {
        enum class Kind : std::uint8_t { input, all, parity, cover, lookup };

        Kind kind = Kind::all;
        bool inverted = false;
        /// For `all` and `parity`: bit i inverts fan-in i, and bit 7 all further ones.
        std::uint8_t inverted_fanins = 0;
        /// The input's index, or the number of rows of a cover.
        std::uint32_t number = 0;
        /// A cover's rows of 0, 1 and -, one after another, or a look-up table's hex digits. It is not owned.
        std::string_view data;
    };

    explicit NetGraph(const Text& text) : text_(text) {}

    Net add_net(std::string_view name);
    bool is_driven(Net net) const { return !nets_[net].place.empty(); }
    /// Throws InputError if the net has a driver already.
    void drive(Net net, std::string_view place, const Gate& gate, std::span<const Net> fanins = {});

    /// The signal of every net. Throws InputError for a loop, or for a net that is read and never driven.
    [[nodiscard]] std::vector<Signal> build(Netlist& netlist, std::span<const Net> outputs,
                                            const JobContext& job) const;

private:
    struct Entry {
        std::string_view name;
        std::string_view place;
        Gate gate;
        std::size_t first_fanin = 0;
        std::uint32_t fanins = 0;
    };

    void require_driven(Net net) const;

    const Text& text_;
    std::vector<Entry> nets_;
    std::vector<Net> fanins_;
};

/// The nets of one name space, each made at its first mention.
class NetNames {
public:
    explicit NetNames(NetGraph& graph) : graph_(graph) {}

    NetGraph::Net operator[](std::string_view name) {
        const auto [entry, is_new] = nets_.try_emplace(name);
        return is_new ? entry->second = graph_.add_net(name) : entry->second;
    }
    bool contains(std::string_view name) const { return nets_.contains(name); }

private:
    NetGraph& graph_;
    std::unordered_map<std::string_view, NetGraph::Net> nets_;
};

/// The circuit's source. `dont_cares` is empty, or has a net or nothing for each output.
[[nodiscard]] SourcePointer graph_source(const Text& text, Signature signature, const NetGraph& graph,
                                         std::span<const NetGraph::Net> outputs,
                                         std::span<const std::optional<NetGraph::Net>> dont_cares,
                                         const JobContext& job);

/// Throws InputError if there is no output, and LimitError if there are too many inputs or outputs.
void require_terminals(const Text& text, const Signature& signature);

} // namespace dyadic
