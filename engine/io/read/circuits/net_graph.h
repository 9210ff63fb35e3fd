#pragma once

#include "engine/circuit/netlist.h"
#include "engine/io/read/text.h"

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
    std::string_view name_of(Net net) const { return nets_[net].name; }
    bool is_driven(Net net) const { return !nets_[net].place.empty(); }
    /// Throws InputError if the net has a driver already.
    void drive(Net net, std::string_view place, const Gate& gate, std::span<const Net> fanins = {});

    /// The signal of each net that `outputs` read. Throws InputError if one of those is never driven, or for any loop.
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

    NetGraph::Net operator[](std::string_view name);
    bool contains(std::string_view name) const { return slots_[place_of(name, hash_of(name))].net != none; }

private:
    static constexpr NetGraph::Net none = UINT32_MAX;

    /// Open addressing, because with millions of names each pointer that a node-based map follows misses the cache.
    struct Slot {
        std::uint32_t hash = 0;
        NetGraph::Net net = none;
    };

    static std::uint32_t hash_of(std::string_view name) {
        return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
    }
    std::size_t place_of(std::string_view name, std::uint32_t hash) const;

    NetGraph& graph_;
    std::vector<Slot> slots_ = std::vector<Slot>(16);
    std::size_t count_ = 0;
};

/// The circuit's source. `dont_cares` is empty, or has a net or nothing for each output.
[[nodiscard]] SourcePointer graph_source(const Text& text, Signature signature, const NetGraph& graph,
                                         std::span<const NetGraph::Net> outputs,
                                         std::span<const std::optional<NetGraph::Net>> dont_cares,
                                         const JobContext& job);

/// Throws InputError if there is no output, and LimitError if there are too many inputs or outputs.
void require_terminals(const Text& text, const Signature& signature);

} // namespace dyadic
