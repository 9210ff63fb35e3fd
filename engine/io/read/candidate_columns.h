#pragma once

#include "engine/io/read/read_options.h"

#include <optional>
#include <string>
#include <string_view>

namespace dyadic {

/// A line of a list of candidates, apart from all else that it holds.
struct CandidateLine {
    std::string name;
    std::string body;
    std::optional<int> inputs;
    std::optional<int> outputs;
    /// Whether the line itself says so.
    bool is_box = false;

    /// Such a line would otherwise be scored as a formula of one variable.
    [[nodiscard]] bool is_heading() const;
};

/// Whether it is one of the JSON Lines that `screen` writes.
[[nodiscard]] bool is_json_line(std::string_view line);

/// The trimmed line without its comment. In "S-box #1" and "C#", the sign starts none.
[[nodiscard]] std::string_view without_comment(std::string_view line);

/// Where the lines of a list have their name and their function or S-box.
class CandidateColumns {
public:
    /// What a header row such as "name,table" or "Truth table;Notes;ID" says; nothing for any other line.
    [[nodiscard]] static std::optional<CandidateColumns> of_header(std::string_view line);

    /// Without a header, a name may come first. Throws InputError for a row that does not match the header.
    [[nodiscard]] CandidateLine split(std::string_view line) const;
    /// Whether a heading, such as one of the scores that `screen` writes, belongs to S-boxes alone.
    bool holds_boxes() const { return holds_boxes_; }
    /// What the heading over the functions says about their notation.
    std::optional<Format> body_format() const { return body_format_; }
    bool has_header() const { return count_ != 0; }

private:
    std::string separator_; // empty unless the cells must be counted
    std::size_t count_ = 0;
    std::size_t body_ = 0;
    std::optional<std::size_t> name_;
    std::optional<std::size_t> inputs_;
    std::optional<std::size_t> outputs_;
    std::optional<Format> body_format_;
    bool holds_boxes_ = false;
};

} // namespace dyadic
