#include "engine/io/read/candidates.h"

#include "engine/analysis/screening.h"
#include "engine/core/names.h"
#include "engine/io/read/examples.h"
#include "engine/io/read/input.h"
#include "engine/io/read/tables/cells.h"

#include <algorithm>
#include <array>

namespace dyadic {
namespace {

constexpr std::string_view separators = ",;:\"";

/// A first word is a name if one more word follows, or if it is no number and a number or a separator follows.
std::string_view take_name(std::string_view& line) {
    std::string_view rest = line;
    const std::string_view first = take_word(rest, separators);
    std::string_view tail = rest;
    const std::string_view second = take_word(tail, separators);
    if (second.empty() || is_example(line) || (!is_letter(first[0]) && !is_digit(first[0]) && (first[0] & 0x80) == 0) ||
        first.find('(') != std::string_view::npos) {
        return {};
    }
    const bool is_pair = take_word(tail, separators).empty() && table::is_number(second);
    const bool is_marked = rest.find_first_of(":\t") == 0 && !table::is_number(first);
    const bool is_parted = separators.find(rest[0]) != std::string_view::npos || table::is_number(second) ||
                           second[0] == '[' || second[0] == '{';
    if (!is_pair && !is_marked && rest[0] != ':' && (table::is_number(first) || !is_parted)) {
        return {};
    }
    line = rest.substr(rest.find_first_not_of(",;:\" \t"));
    line = line.substr(0, line.find_last_not_of(",;\" \t") + 1);
    return first;
}

/// A spreadsheet's header row would otherwise be scored as a formula of one variable.
bool is_heading(std::string_view line) {
    constexpr std::array<std::string_view, 12> headings = {"name",    "id",   "label", "table", "truth", "function",
                                                           "formula", "sbox", "s-box", "hex",   "bits",  "values"};
    int words = 0;
    for (std::string_view word = take_word(line, ",;:\"_"); !word.empty(); word = take_word(line, ",;:\"_")) {
        if (std::ranges::find(headings, lower_case(word)) == headings.end()) {
            return false;
        }
        ++words;
    }
    return words > 0;
}

} // namespace

std::optional<Format> CandidateReader::format_of_run(std::string_view body) const {
    const std::string_view digits = body.substr(has_hex_prefix(body) ? 2 : 0);
    if (options_.format || !std::ranges::all_of(digits, [](char c) { return hex_digit(c) >= 0; })) {
        return options_.format;
    }
    if (kind_ == CandidateKind::sbox) {
        return Format::table;
    }
    if (has_hex_prefix(body) || run_format_) {
        return has_hex_prefix(body) ? Format::hex : run_format_;
    }
    if (digits.find_first_not_of("01") == std::string_view::npos) {
        return Format::bits;
    }
    return kind_ || digits.size() < 16 ? std::optional(Format::hex) : std::nullopt; // a permutation would be an S-box
}

void CandidateReader::pass(std::string_view line, const JobContext& job) {
    if (run_format_ || options_.format || kind_ == CandidateKind::sbox) {
        return;
    }
    std::string_view body = before(line, "#");
    take_name(body);
    try {
        (void)(format_of_run(body) ? read(line, {}, job) : std::nullopt);
    } catch (const InputError&) {
        return; // whoever reads the line reports it
    }
}

std::optional<Candidate> CandidateReader::read(std::string_view line, const Position& where, const JobContext& job) {
    line = before(without_byte_order_mark(line), "#");
    if (line.find_first_not_of(",;\" \t") == std::string_view::npos || is_heading(line)) {
        return std::nullopt;
    }
    const std::string_view name = take_name(line);
    ReadOptions options = options_;
    options.format = format_of_run(line);
    try {
        const Reading reading = read_text({"", line}, options, job);
        const Signature& signature = reading.source->signature();
        const CandidateKind kind =
            kind_.value_or(signature.outputs.size() > 1 ? CandidateKind::sbox : CandidateKind::function);
        if (signature.outputs.size() > 1 && kind == CandidateKind::function) {
            throw InputError("this has several outputs, in a list of functions",
                             "Screen S-boxes in a list of their own");
        }
        const std::size_t most = kind == CandidateKind::sbox ? max_screening_sbox_bits : max_screening_variables;
        if (std::max(signature.inputs.size(), signature.outputs.size()) > most) {
            throw LimitError("this candidate is too large to screen", "Use at most " + std::to_string(most) + " bits");
        }
        Candidate candidate{std::string(name)};
        if (kind == CandidateKind::sbox) {
            candidate.table = make_sbox(*reading.source, all_outputs(*reading.source), {}, job);
        } else {
            candidate.table = evaluate_output(*reading.source, 0, {}, job).table();
        }
        kind_ = kind;
        if (!run_format_ && (reading.options.format == Format::bits || reading.options.format == Format::hex)) {
            run_format_ = reading.options.format;
        }
        return candidate;
    } catch (const InputError& error) {
        throw error.moved_to(where);
    }
}

} // namespace dyadic
