#pragma once

#include "app/cli/options.h"
#include "engine/analysis/screening.h"
#include "engine/io/write/output.h"

namespace dyadic::cli {

struct Scored {
    std::uint64_t number = 0; ///< its line, or its place among the random ones
    std::string name;
    int inputs = 0;
    /// The function in hex, or the S-box's entries as a run of hex digits.
    std::string table;
    IntegerVector scores;
};

/// Filters and ranks scored candidates, and writes them. It holds at most twice `--top` of them.
class Shortlist {
public:
    void declare(Options& options);

    /// Settles the columns, and writes the heading. Throws InputError for an unknown criterion.
    void start(std::span<const Criterion> criteria, Output& output, bool as_json);
    bool is_started() const { return output_ != nullptr; }
    const std::vector<std::string>& columns() const { return columns_; }

    bool admits(const IntegerVector& scores) const;
    void add(Scored candidate);
    /// Whether nothing more can get in.
    bool is_full() const { return keys_.empty() && top_ && written_ >= *top_; }
    void finish();

private:
    struct Bound {
        std::size_t column;
        std::string relation;
        std::int64_t value;
    };

    std::size_t column_of(std::span<const Criterion> criteria, const std::string& name);
    void keep_best();
    void write(const Scored& candidate);

    std::vector<std::string> columns_;
    std::vector<std::string> where_;
    std::vector<std::string> rank_;
    std::optional<std::uint64_t> top_;
    std::vector<Bound> bounds_;
    std::vector<std::pair<std::size_t, bool>> keys_; // a column, and whether higher is better
    std::vector<Scored> best_;
    std::uint64_t written_ = 0;
    Output* output_ = nullptr;
    bool as_json_ = false;
};

} // namespace dyadic::cli
