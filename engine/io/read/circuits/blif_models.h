#pragma once

// The statements of a BLIF file, before its hierarchy is flattened. Names are views into the text.

#include "engine/core/job.h"
#include "engine/io/read/text.h"

namespace dyadic::blif {

/// `.names`
struct Cover {
    std::vector<std::string_view> nets; ///< the fan-ins, and last the output
    std::string rows;                   ///< a symbol for each fan-in, row after row
    std::uint32_t row_count = 0;
    bool lists_off_set = false;
};

/// `.subckt`
struct Instance {
    std::string_view model;
    std::vector<std::pair<std::string_view, std::string_view>> connections; ///< its net, and ours
};

struct Network {
    std::vector<std::string_view> inputs;
    std::vector<std::string_view> outputs;
    std::vector<Cover> covers;
    std::vector<Instance> instances;
};

struct Model {
    std::string_view name;
    Network logic;
    Network dont_cares;
};

/// At least one model.
[[nodiscard]] std::vector<Model> parse_models(const Text& text, const JobContext& job);

} // namespace dyadic::blif
