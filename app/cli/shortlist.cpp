#include "app/cli/shortlist.h"

#include "engine/core/error.h"
#include "engine/io/write/json.h"
#include "engine/io/write/text_forms.h"

#include <fmt/core.h>

#include "engine/core/stop_point.h"
#include "engine/io/read/text.h"
#include <algorithm>
#include <charconv>

namespace dyadic::cli {
namespace {

constexpr std::uint64_t usual_top = 100;

/// A checkpoint of version 1 does not say how many outputs a box has, so its widest entry does.
int outputs_in(const std::string& table, int inputs) {
    const std::size_t width = has_hex_prefix(table) || inputs > max_screening_sbox_bits ? 0 : table.size() >> inputs;
    std::uint64_t any = width == 0 ? 0 : 1;
    for (std::size_t first = 0; width != 0 && first < table.size(); first += width) {
        any |= parse_unsigned(std::string_view(table).substr(first, width), 16).value_or(0);
    }
    return static_cast<int>(std::bit_width(any));
}

} // namespace

// A name goes as bytes, because it need not be UTF-8.
void to_json(nlohmann::json& json, const Scored& scored) {
    json = {scored.number, std::vector<char>(scored.name.begin(), scored.name.end()),
            scored.inputs, scored.table,
            scored.scores, scored.outputs};
}

void from_json(const nlohmann::json& json, Scored& scored) {
    const std::vector<char> name = json.at(1);
    scored = {json.at(0), {name.begin(), name.end()}, json.at(2), json.at(3), json.at(4)};
    scored.outputs = json.size() > 5 ? json[5].get<int>() : outputs_in(scored.table, scored.inputs);
}

void Shortlist::declare(Options& options) {
    options.group("Choosing");
    options.list("--only", "FIELD", "The criteria to score, beside those that filter or rank", columns_,
                 std::identity());
    options.option("--where", "TEST,...", "Keep those that pass all: \"nonlinearity>=112,degree=7\"",
                   [this](std::string tests) {
                       std::erase(tests, ' ');
                       where_ = Options::list_items("--where", tests);
                   });
    options.list("--rank", "FIELD", "Best first, by these criteria in turn; FIELD:min or FIELD:max sets the direction",
                 rank_, std::identity());
    options.number<std::uint64_t>("--top", "K", "Keep only the first K (default: 100 when ranking, else all)", top_, 1,
                                  10'000'000);
}

std::size_t Shortlist::column_of(std::span<const Criterion> criteria, const std::string& name) {
    std::vector<std::string_view> names(criteria.size());
    std::ranges::transform(criteria, names.begin(), &Criterion::name);
    const std::string_view known = names[find_name(names, name, "criterion")];
    if (std::ranges::count(columns_, known) == 0) {
        columns_.emplace_back(known);
    }
    return std::ranges::find(columns_, known) - columns_.begin();
}

void Shortlist::start(bool holds_boxes, Output& output, bool as_json) {
    const std::span<const Criterion> criteria = holds_boxes ? sbox_criteria() : function_criteria();
    const std::vector<std::string> named = std::exchange(columns_, {});
    for (const Criterion& criterion : criteria) {
        if (named.empty() && criterion.is_usual) {
            columns_.emplace_back(criterion.name);
        }
    }
    for (const std::string& name : named) {
        column_of(criteria, name);
    }
    for (const std::string& test : where_) {
        const std::size_t relation = std::min(test.size(), test.find_first_of("<>=!"));
        const std::size_t number = std::min(test.size(), test.find_first_not_of("<>=!", relation));
        Bound bound{column_of(criteria, test.substr(0, relation)), test.substr(relation, number - relation), 0};
        const auto [end, failure] = std::from_chars(test.data() + number, test.data() + test.size(), bound.value);
        if (failure != std::errc() || *end != '\0' ||
            std::string(" < <= = == != >= > ").find(" " + bound.relation + " ") == std::string::npos) {
            throw InputError("--where cannot be " + in_quotes(test), "Write it like nonlinearity>=112, in quotes");
        }
        bounds_.push_back(std::move(bound));
    }
    for (const std::string& key : rank_) {
        const bool is_stated = key.ends_with(":min") || key.ends_with(":max");
        const std::size_t column = column_of(criteria, key.substr(0, key.size() - (is_stated ? 4 : 0)));
        keys_.emplace_back(
            column, is_stated ? key.ends_with(":max")
                              : std::ranges::find(criteria, columns_[column], &Criterion::name)->higher_is_better);
    }
    output_ = &output;
    as_json_ = as_json;
    output << (as_json ? ""
                       : "number,name,inputs," + joined(columns_, ",") + (holds_boxes ? ",outputs" : "") + ",table\n");
}

bool Shortlist::admits(const IntegerVector& scores) const {
    return std::ranges::all_of(bounds_, [&](const Bound& bound) {
        const std::int64_t score = scores[bound.column];
        const char actual = score < bound.value ? '<' : (score > bound.value ? '>' : '=');
        return score != no_score &&
               (bound.relation == "!=" ? actual != '=' : bound.relation.find(actual) != std::string::npos);
    });
}

std::string Shortlist::key() const {
    return fmt::format("{} where {} rank {} top {}", joined(columns_, ","), joined(where_, ","), joined(rank_, ","),
                       top_.value_or(0));
}

void Shortlist::resume(const nlohmann::json& state, const std::optional<std::string>& checkpoint) {
    holds_ = true;
    const nlohmann::json known = state.is_null() ? nlohmann::json::object() : state;
    added_ = known.value("rows", std::uint64_t{0});
    if (keys_.empty() && checkpoint) {
        rows_.emplace(*checkpoint, CheckpointRows::Mark{added_, known.value("rows_checksum", std::uint64_t{0})});
    }
    for (const Scored candidate : known.value("kept", nlohmann::json::array())) {
        add(candidate);
    }
}

nlohmann::json Shortlist::state() {
    const CheckpointRows::Mark mark = rows_ ? rows_->mark() : CheckpointRows::Mark();
    return {{"kept", best_}, {"rows", mark.rows}, {"rows_checksum", mark.checksum}};
}

void Shortlist::add(Scored candidate) {
    if (is_full()) {
        return;
    }
    ++added_;
    if (writes_at_once()) {
        write(candidate);
    } else if (rows_) {
        rows_->add(nlohmann::json(candidate).dump());
    }
    if (keys_.empty()) {
        return;
    }
    best_.push_back(std::move(candidate));
    if (best_.size() >= 2 * top_.value_or(usual_top)) {
        shorten(best_);
    }
}

void Shortlist::shorten(std::vector<Scored>& candidates) const {
    if (keys_.empty()) {
        return;
    }
    std::ranges::sort(candidates, [&](const Scored& a, const Scored& b) {
        stop_point();
        for (const auto& [column, higher_is_better] : keys_) {
            const std::int64_t x = a.scores[column];
            const std::int64_t y = b.scores[column];
            if (x != y) {
                return higher_is_better || std::min(x, y) == no_score ? x > y : x < y;
            }
        }
        return a.number < b.number;
    });
    candidates.resize(std::min<std::uint64_t>(candidates.size(), top_.value_or(usual_top)));
}

void Shortlist::finish() {
    if (rows_) {
        rows_->for_each([&](const std::string& row) { write(nlohmann::json::parse(row)); });
    }
    shorten(best_);
    for (const Scored& candidate : best_) {
        write(candidate);
    }
}

void Shortlist::write(const Scored& candidate) {
    Output& output = *output_;
    output << (as_json_
                   ? fmt::format(R"({{"format_version":{},"number":{},"name":{},"inputs":{})", result_format_version,
                                 candidate.number, json_text(candidate.name), candidate.inputs)
                   : fmt::format("{},{},{}", candidate.number, csv_text(candidate.name), candidate.inputs));
    for (std::size_t k = 0; k < columns_.size(); ++k) {
        const char* missing = as_json_ ? "null" : "";
        output << (as_json_ ? ",\"" + columns_[k] + "\":" : ",")
               << (candidate.scores[k] == no_score ? missing : format_number(candidate.scores[k]));
    }
    if (candidate.outputs != 0) {
        output << (as_json_ ? R"(,"outputs":)" : ",") << std::to_string(candidate.outputs);
    }
    output << (as_json_ ? R"(,"table":")" : ",") << candidate.table << (as_json_ ? "\"}\n" : "\n");
}

} // namespace dyadic::cli
