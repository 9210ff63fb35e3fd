#include "app/cli/candidate_feed.h"

#include "engine/analysis/sbox/sbox_report.h"
#include "engine/io/candidate_list.h"
#include "engine/io/read/input.h"

#include <fmt/format.h>

#include "engine/core/mapped_file.h"
#include <filesystem>
#include <iostream>

namespace dyadic::cli {
namespace {

constexpr std::uint64_t unit_budget = pow2(24);
constexpr std::uint64_t longest_unit = 4096;
constexpr std::uint64_t most_unit_bytes = pow2(22);

/// A box costs as much as its tables have cells.
std::uint64_t cost_of(bool is_box, int inputs) {
    return pow2(is_box ? 2 * inputs : inputs + 4);
}

std::string hex_of(const Candidate& candidate) {
    const auto* box = std::get_if<SBox>(&candidate.table);
    if (box == nullptr) {
        return "0x" + hex_text(std::get<TruthTable>(candidate.table));
    }
    const std::uint64_t width = std::max<std::uint64_t>(box->inputs < 4 ? 2 : 1, divide_up(box->outputs, 4));
    std::string digits(box->size() * width, '0');
    for (std::uint64_t i = 0; i < digits.size(); ++i) {
        digits[i] = "0123456789abcdef"[(box->entries[i / width] >> (4 * (width - 1 - i % width))) & 15];
    }
    return digits;
}

} // namespace

void CandidateFeed::declare(Options& options) {
    options.text("file", "FILE", "One function or S-box a line, perhaps after a name; - is standard input", path_);
    options.choice<CandidateKind>("--kind", "What the candidates are (default: what the first line is, or function)",
                                  kind_);
    options.choice<Format>("--format", "The format of each line (default: guessed)", read_options_.format);
    options.number("--vars", "N", "The number of inputs of each", read_options_.variables, 0, max_screening_variables);
    options.number("--dont-care", "0|1", "What a don't-care counts as (default: 0)", dont_care_value_, false, true);
    options.number("--random", "N", "Screen random functions, or permutations, of N inputs", random_, 1,
                   max_screening_variables);
    options.number<std::uint64_t>("--count", "C", "How many (default: 1000)", count_, 1, UINT64_MAX);
    options.number<std::uint64_t>("--seed", "S", "Their seed (default: 1)", seed_, 0, UINT64_MAX);
}

bool CandidateFeed::next_line(std::string& line) {
    if (unread_.empty()) {
        return read_line(line);
    }
    line = std::move(unread_.front());
    unread_.pop_front();
    return true;
}

void CandidateFeed::look_at_head() {
    constexpr std::size_t head_lines = 66; // a box of 64 outputs as truth lines, with their mark
    std::string head;
    for (std::string line; unread_.size() < head_lines && head.size() < most_unit_bytes && read_line(line);) {
        head.append(unread_.emplace_back(std::move(line))).append(1, '\n');
    }
    reader_ = {kind_, options_for_list({name_, head}, read_options_), dont_care_value_};
}

void CandidateFeed::settle_size(bool holds_boxes, int inputs) {
    holds_boxes_ = holds_boxes;
    inputs_ = inputs;
    unit_length_ = std::clamp<std::uint64_t>(unit_budget / cost_of(holds_boxes, inputs), 1, longest_unit);
}

bool CandidateFeed::read_line(std::string& line) {
    if (taken_ == chunk_.size()) {
        taken_ = 0;
        if (!std::getline(path_ == "-" ? std::cin : file_, chunk_)) {
            chunk_.clear();
            return false;
        }
    }
    std::string_view rest = std::string_view(chunk_).substr(taken_);
    line = take_line(rest);
    taken_ = chunk_.size() - rest.size();
    return true;
}

std::vector<std::string> CandidateFeed::start(const JobContext& job) {
    if (path_.has_value() == random_.has_value()) {
        throw InputError("screening needs one source of candidates", "Name a file, or use --random N");
    }
    if (!path_) {
        generator_.seed(seed_);
        settle_size(kind_ == CandidateKind::sbox, random_.value_or(1));
        require_screenable(kind_.value_or(CandidateKind::function), inputs_);
        return {};
    }
    name_ = path_ == "-" ? "standard input" : *path_;
    if (path_ != "-") {
        file_.open(*path_);
        if (!file_) {
            throw unreadable_file(*path_);
        }
    }
    look_at_head();
    std::vector<std::string> problems;
    for (std::string line; next_line(line); ++passed_, job.check()) {
        try {
            if (const std::optional<Candidate> first = reader_.read(line, {name_, passed_ + 1}, job.unwatched())) {
                settle_size(std::holds_alternative<SBox>(first->table), inputs_of(*first));
                unread_.push_front(std::move(line));
                return problems;
            }
        } catch (const InputError& error) {
            problems.emplace_back(error.what());
        }
    }
    throw InputError(passed_ == 0 ? "cannot read a line from it"
                                  : "no line holds a candidate" + (problems.empty() ? "" : " (" + problems[0] + ")"),
                     "Check the file", {name_});
}

Workload CandidateFeed::workload() const {
    return holds_boxes_ ? sbox_workload(inputs_, inputs_, unit_length_)
                        : Workload{Operation::autocorrelation, {inputs_, unit_length_}};
}

std::string CandidateFeed::key() const {
    if (!path_) {
        return fmt::format("random {} {} {} {}", holds_boxes_, inputs_, count_, seed_);
    }
    if (!std::filesystem::is_regular_file(*path_)) {
        throw InputError("a checkpoint needs a list that can be read again", "Put it in a file");
    }
    const MappedFile file(*path_);
    const std::uint64_t content = fingerprint(file.bytes());
    file.require_unchanged();
    return fmt::format("list {} {} {} {:016x}{}", holds_boxes_, read_options_.variables.value_or(-1),
                       read_options_.format ? name_of(*read_options_.format) : "", content,
                       dont_care_value_ ? " dont-care 1" : "");
}

CandidateUnit CandidateFeed::next(std::uint64_t most) {
    CandidateUnit unit{passed_ + 1, 0, {}, generator_, reader_};
    most = std::min(most, unit_length_);
    if (path_) {
        std::uint64_t bytes = 0;
        for (std::string line; unit.lines.size() < most && bytes < most_unit_bytes && next_line(line);) {
            reader_.pass(line, {});
            bytes += unit.lines.emplace_back(std::move(line)).size();
        }
        unit.count = unit.lines.size();
    } else {
        unit.count = std::min(most, count_ - passed_);
        generator_.discard(unit.count * (holds_boxes_ ? pow2(inputs_) - 1 : table_words(inputs_)));
    }
    passed_ += unit.count;
    return unit;
}

void CandidateFeed::take_back(std::span<CandidateUnit> units, std::uint64_t done) {
    auto place = unread_.begin();
    for (CandidateUnit& unit : units) {
        place = unread_.insert(place, std::move_iterator(unit.lines.begin()), std::move_iterator(unit.lines.end())) +
                std::ssize(unit.lines);
    }
    reader_ = units.front().reader;
    passed_ = units.front().number - 1;
    unit_length_ = done;
    (void)next();
}

void CandidateFeed::adapt_to(std::uint64_t cost) {
    if (path_ && 2 * cost <= unit_budget) {
        unit_length_ = std::min(2 * unit_length_, longest_unit);
    }
}

double CandidateFeed::progress() {
    if (!path_) {
        return static_cast<double>(passed_) / static_cast<double>(count_);
    }
    std::error_code unknown;
    const auto size = static_cast<double>(std::filesystem::file_size(*path_, unknown));
    return unknown ? 0 : (file_.good() ? static_cast<double>(file_.tellg()) / size : 1);
}

Candidate CandidateFeed::draw(std::mt19937_64& generator) const {
    if (holds_boxes_) {
        return {{}, random_permutation(inputs_, generator)};
    }
    TruthTable table(inputs_);
    std::ranges::generate(table.words(), std::ref(generator));
    table.trim();
    return {{}, std::move(table)};
}

ScreenedUnit CandidateFeed::screen(Backend& backend, const CandidateUnit& unit, const Shortlist& shortlist,
                                   Algorithm algorithm, const JobContext& job) const {
    ScreenedUnit result;
    std::vector<Candidate> candidates;
    std::vector<std::uint64_t> numbers;
    CandidateReader reader = unit.reader;
    std::mt19937_64 generator = unit.generator;
    for (; result.count < unit.count && result.cost < unit_budget; ++result.count) {
        const std::uint64_t i = result.count;
        try {
            if (auto candidate = path_ ? reader.read(unit.lines[i], {name_, unit.number + i}, job) : draw(generator)) {
                result.cost += cost_of(holds_boxes_, inputs_of(*candidate));
                result.with_dont_cares += candidate->has_dont_cares ? 1 : 0;
                candidates.push_back(std::move(*candidate));
                numbers.push_back(unit.number + i);
            }
        } catch (const InputError& error) {
            result.problems.emplace_back(error.what());
        }
    }
    const std::vector<IntegerVector> scores =
        score_candidates(backend, candidates, shortlist.columns(), algorithm, job);
    IntegerVector row(scores.size());
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        std::ranges::transform(scores, row.begin(), [i](const IntegerVector& column) { return column[i]; });
        if (shortlist.admits(row)) {
            result.kept.push_back({numbers[i],
                                   std::move(candidates[i].name),
                                   inputs_of(candidates[i]),
                                   {},
                                   row,
                                   holds_boxes_ ? std::get<SBox>(candidates[i].table).outputs : 0});
        }
    }
    shortlist.shorten(result.kept);
    for (Scored& kept : result.kept) {
        kept.table = hex_of(candidates[std::ranges::lower_bound(numbers, kept.number) - numbers.begin()]);
    }
    return result;
}

} // namespace dyadic::cli
