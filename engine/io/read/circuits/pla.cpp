#include "engine/io/read/circuits/pla.h"

#include "engine/circuit/cover.h"
#include "engine/core/limits.h"

#include <fmt/core.h>

#include <algorithm>

namespace dyadic {
namespace {

constexpr std::string_view separators = "|,;\"";

/// The symbol that a character stands for; a blank for a separator, and 0 for anything else.
constexpr auto symbol_of = [] {
    std::array<char, 256> symbols{};
    constexpr std::string_view spellings = "01-~243xX \t\v\f|,;\"";
    constexpr std::string_view meanings = "01-~-1~--        ";
    for (std::size_t i = 0; i < spellings.size(); ++i) {
        symbols[spellings[i]] = meanings[i];
    }
    return symbols;
}();

bool has_only_symbols(std::string_view line) {
    return std::ranges::all_of(line, [](unsigned char c) { return symbol_of[c] != 0; });
}

class PlaReader {
public:
    explicit PlaReader(const Text& text) : text_(text), signature_{.name = text.name} {}

    SourcePointer read(const JobContext& job) {
        for (std::string_view rest = text_.content; !rest.empty() && !ended_;) {
            job.check();
            ++line_number_;
            read_line(take_line(rest));
        }
        return finish();
    }

private:
    void read_line(std::string_view whole) {
        if (lower_case(trimmed(whole).substr(0, 7)) == "#.phase" && whole.find('0') != std::string_view::npos) {
            signature_.notes.push_back(fmt::format(
                "Line {}: a minimiser has marked some outputs as complemented (#.phase). They are read as they stand.",
                line_number_));
        }
        const std::string_view line = before(whole, "#");
        if (line.empty()) {
            return;
        }
        if (line[0] == '.') {
            read_keyword(line);
        } else if (open_names_ != nullptr && is_letter(line[0]) && !has_only_symbols(line)) {
            read_names(*open_names_, line);
        } else if (width_ != 0) {
            read_symbols(line);
        } else if (has_only_symbols(line) && line.find_first_of("01") != std::string_view::npos) {
            throw text_.error(line, "a cube comes before .i and .o", "State the numbers of inputs and outputs first");
        } // anything else before the header is a title
    }

    void read_keyword(std::string_view line) {
        const std::string_view word = take_word(line, separators);
        const std::string keyword = lower_case(word);
        open_names_ = nullptr;
        if (keyword == ".i" || keyword == ".o") {
            read_count(keyword == ".i", take_word(line, separators));
        } else if (keyword == ".ilb" || keyword == ".ob") {
            read_names(keyword == ".ilb" ? signature_.inputs : signature_.outputs, line);
        } else if (keyword == ".type") {
            const std::string_view type = take_word(line, separators);
            if (std::ranges::count(Names<CoverType>::list, lower_case(type)) == 0) {
                throw text_.error(type, in_quotes(type) + " is no PLA type", "Use f, fd, fr, fdr, r, dr or esop");
            }
            cover_.type = from_name<CoverType>(type);
        } else if (keyword == ".p") {
            announced_cubes_ = parse_unsigned(take_word(line, separators));
        } else if (keyword == ".mv" || keyword == ".kiss" || keyword == ".pair" || keyword.starts_with(".symbolic")) {
            throw text_.error(word, keyword + " belongs to multi-valued logic", "Encode the variables in binary first");
        } else {
            ended_ = keyword == ".e" || keyword == ".end";
        }
    }

    void read_count(bool of_inputs, std::string_view word) {
        std::optional<std::uint64_t>& count = of_inputs ? inputs_ : outputs_;
        const auto value =
            text_.count(word, of_inputs ? "the number of inputs" : "the number of outputs", max_terminals);
        if (count.value_or(value) != value) {
            throw text_.error(word, "this count contradicts an earlier one", "Keep one function in each file");
        }
        if (!of_inputs && value == 0) {
            throw text_.error(word, "there is no output to analyse", "Declare at least one");
        }
        count = value;
        width_ = inputs_ && outputs_ ? *inputs_ + *outputs_ : 0;
    }

    /// A list that is still short may go on in the next line.
    void read_names(std::vector<std::string>& names, std::string_view line) {
        for (const std::string_view word : split_words(line, "\\")) {
            names.emplace_back(word);
        }
        const std::uint64_t count = (&names == &signature_.inputs ? inputs_ : outputs_).value_or(0);
        open_names_ = names.size() < count ? &names : nullptr;
    }

    void read_symbols(std::string_view line) {
        const std::uint64_t inputs = inputs_.value_or(0);
        const bool continues = column_ != 0;
        open_names_ = nullptr;
        for (std::size_t i = 0; i < line.size(); ++i) {
            const char symbol = symbol_of[static_cast<unsigned char>(line[i])];
            if (symbol == ' ') {
                continue;
            }
            if (symbol == 0 || (symbol == '~' && column_ < inputs)) {
                throw text_.error(line.substr(i),
                                  in_quotes(first_character(line.substr(i))) + " cannot stand here in a cube",
                                  "Use 0, 1 and -, and also ~ for outputs");
            }
            if (column_ == 0) {
                if (continues && misaligned_.empty()) {
                    misaligned_ = cube_start_;
                }
                cube_start_ = line.substr(i);
                cover_.lines.push_back(line_number_);
            }
            cover_.symbols += symbol;
            column_ = column_ + 1 == width_ ? 0 : column_ + 1;
        }
    }

    void complete_names(std::vector<std::string>& names, std::uint64_t count, const std::string& prefix,
                        std::string_view keyword) {
        if (!names.empty() && names.size() != count) {
            signature_.notes.push_back(fmt::format("{} lists {} names for {} columns.", keyword, names.size(), count));
        }
        while (names.size() < count) {
            names.push_back(prefix + std::to_string(names.size()));
        }
        names.resize(count);
    }

    SourcePointer finish() {
        if (!inputs_ || !outputs_) {
            throw text_.error(text_.end(), fmt::format("the file has no {} line", inputs_ ? ".o" : ".i"),
                              "State the numbers of inputs and outputs, as in .i 3 and .o 1");
        }
        if (column_ != 0) {
            throw text_.error(
                misaligned_.empty() ? cube_start_ : misaligned_,
                fmt::format("this cube does not have {} input and {} output symbols", *inputs_, *outputs_),
                "Correct it or the row before it, or the counts after .i and .o");
        }
        if (!misaligned_.empty()) {
            signature_.notes.push_back(fmt::format("Line {}: a cube ends in the middle of a later line. Check that no "
                                                   "symbol is missing.",
                                                   text_.position(misaligned_).line));
        }
        if (announced_cubes_ && *announced_cubes_ != cover_.lines.size()) {
            signature_.notes.push_back(
                fmt::format(".p announces {} cubes, and the file has {}.", *announced_cubes_, cover_.lines.size()));
        }
        signature_.spells_inputs = !signature_.inputs.empty();
        complete_names(signature_.inputs, inputs_.value_or(0), "x", ".ilb");
        complete_names(signature_.outputs, outputs_.value_or(0), "y", ".ob");
        return make_source(std::move(signature_), std::move(cover_));
    }

    const Text& text_;
    Signature signature_;
    Cover cover_;
    std::optional<std::uint64_t> inputs_;
    std::optional<std::uint64_t> outputs_;
    std::optional<std::uint64_t> announced_cubes_;
    std::uint64_t width_ = 0;  // symbols in a cube, once both counts are known
    std::uint64_t column_ = 0; // symbols of the current cube so far
    std::size_t line_number_ = 0;
    std::vector<std::string>* open_names_ = nullptr;
    std::string_view cube_start_;
    std::string_view misaligned_; // the first cube that runs into a line where another starts
    bool ended_ = false;
};

} // namespace

SourcePointer read_pla(const Text& text, const JobContext& job) {
    return PlaReader(text).read(job);
}

} // namespace dyadic
