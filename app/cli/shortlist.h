#pragma once

#include "app/cli/options.h"
#include "engine/analysis/screening.h"
#include "engine/io/write/output.h"

#include "engine/io/checkpoint_rows.h"
#include <nlohmann/json.hpp>

namespace dyadic::cli {

struct Scored {
    std::uint64_t number = 0; ///< its line, or its place among the random ones
    std::string name;
    int inputs = 0;
    /// The function in hex, or the S-box's entries as a run of hex digits.
    std::string table;
    IntegerVector scores;
    /// Of an S-box; 0 for a function.
    int outputs = 0;
};

void to_json(nlohmann::json& json, const Scored& scored);
void from_json(const nlohmann::json& json, Scored& scored);

/// Filters and ranks scored candidates, and writes them. It holds at most twice `--top` of them.
class Shortlist {
public:
    void declare(Options& options);

    /// Settles the columns, and writes the heading. Throws InputError for an unknown criterion.
    void start(bool holds_boxes, Output& output, bool as_json);
    const std::vector<std::string>& columns() const { return columns_; }

    /// Stands for the choice in a checkpoint.
    [[nodiscard]] std::string key() const;
    /// From now on it writes nothing until the end, and starts from a state that a checkpoint has kept, if any. Rows
    /// that are
    /// not ranked wait in a file beside the checkpoint. A rank that does not lead has no such file, and only counts
    /// them.
    void resume(const nlohmann::json& state, const std::optional<std::string>& checkpoint);
    [[nodiscard]] nlohmann::json state();
    bool writes_at_once() const { return keys_.empty() && !holds_; }

    /// Any thread may call these two. `shorten` keeps those of some candidates that could get in, best first.
    bool admits(const IntegerVector& scores) const;
    void shorten(std::vector<Scored>& candidates) const;

    void add(Scored candidate);
    /// Whether nothing more can get in.
    bool is_full() const { return keys_.empty() && top_ && added_ >= *top_; }
    void finish();

private:
    struct Bound {
        std::size_t column;
        std::string relation;
        std::int64_t value;
    };

    std::size_t column_of(std::span<const Criterion> criteria, const std::string& name);
    void write(const Scored& candidate);

    std::vector<std::string> columns_;
    std::vector<std::string> where_;
    std::vector<std::string> rank_;
    std::optional<std::uint64_t> top_;
    std::vector<Bound> bounds_;
    std::vector<std::pair<std::size_t, bool>> keys_; // a column, and whether higher is better
    std::vector<Scored> best_;
    std::uint64_t added_ = 0;
    bool holds_ = false;
    std::optional<CheckpointRows> rows_;
    Output* output_ = nullptr;
    bool as_json_ = false;
};

} // namespace dyadic::cli
