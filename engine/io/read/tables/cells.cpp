#include "engine/io/read/tables/cells.h"

#include "engine/core/names.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

namespace dyadic::table {
namespace {

constexpr std::string_view separators = ",;|:&$\\\"'[]{}()";
constexpr std::string_view openers = "[{(";
constexpr std::string_view closers = "]})";

bool is_among(char c, std::string_view set) {
    return set.find(c) != std::string_view::npos;
}

bool is_name_character(char c) {
    return is_letter(c) || is_digit(c) || c == '_' || c == '.';
}

void blank(std::string& text, std::size_t first, std::size_t last) {
    last = std::min(last, text.size());
    std::replace_if(text.data() + first, text.data() + last, [](char c) { return c != '\n' && c != '\r'; }, ' ');
}

void blank_comments(std::string& text) {
    for (std::size_t i = text.find_first_of("#/%"); i != std::string::npos; i = text.find_first_of("#/%", i + 1)) {
        if (text.compare(i, 2, "/*") == 0) {
            blank(text, i, std::min(text.find("*/", i + 2), text.size()) + 2);
        } else if (text[i] == '/' ? text.compare(i, 2, "//") == 0 : i == 0 || is_blank(text[i - 1])) { // not #N/A
            blank(text, i, text.find_first_of("\r\n", i));
        }
    }
}

/// The length of the "[16]" or "[]" that starts `text` as part of a type; 0 if it is a list of its own.
std::size_t dimension_length(std::string_view text) {
    const std::size_t close = text.find_first_not_of("0123456789", 1);
    if (!text.starts_with('[') || close == std::string_view::npos || text[close] != ']') {
        return 0;
    }
    const std::string_view next = trimmed(text.substr(close + 1));
    return !next.empty() && (is_letter(text[close + 1]) || next[0] == '{' || next[0] == '[') ? close + 1 : 0;
}

/// The product of the dimensions such as [16] in the last line of `head`; 0 if there are none.
std::uint64_t declared_count(std::string_view head) {
    head = trimmed(head);
    head.remove_prefix(head.find_last_of("\r\n;") + 1);
    std::uint64_t count = 0;
    for (std::size_t open = head.find('['); open != std::string_view::npos; open = head.find('[', open + 1)) {
        const auto size = parse_unsigned(before(head.substr(open + 1), "]"));
        if (!size) {
            return 0;
        }
        count = std::max<std::uint64_t>(count, 1) * *size;
    }
    return count;
}

/// The bracket that opens the values of "name = {", "name = np.array([" or "name = new int[] {", from `start` on.
std::size_t declaration_body(std::string_view text, std::size_t start) {
    for (std::size_t equals = text.find('=', start); equals != std::string_view::npos;
         equals = text.find('=', equals + 1)) {
        const std::string_view rest = trimmed(text.substr(equals + 1));
        std::size_t i = 0;
        while (i < rest.size() && !is_digit(rest[0]) &&
               (is_name_character(rest[i]) || is_blank(rest[i]) || dimension_length(rest.substr(i)) != 0)) {
            i += std::max<std::size_t>(1, dimension_length(rest.substr(i)));
        }
        if (i < rest.size() && is_among(rest[i], openers)) {
            return rest.data() + i - text.data();
        }
    }
    return std::string_view::npos;
}

/// Blanks all but the values of a declaration, if there is one, and returns the count that it declares, or 0.
std::uint64_t keep_declared_values(const Text& original, std::string& text) {
    const std::size_t open = declaration_body(text, 0);
    if (open == std::string::npos) {
        return 0;
    }
    std::size_t end = open;
    for (int depth = 0; end == open || depth > 0; ++end) {
        if (end == text.size()) {
            throw original.error(original.content.substr(open), "this bracket is never closed",
                                 "Check that the table is complete");
        }
        depth += static_cast<int>(is_among(text[end], openers)) - static_cast<int>(is_among(text[end], closers));
    }
    if (const std::size_t second = declaration_body(text, end); second != std::string::npos) {
        throw original.error(original.content.substr(second), "a second table starts here",
                             "Keep one table in each file");
    }
    const std::uint64_t count = declared_count(std::string_view(text).substr(0, open));
    blank(text, 0, open);
    blank(text, end, text.size());
    return count;
}

/// Blanks the words that calls add: "SBox(", "np.array(" and "dtype=np.uint8".
void blank_calls(std::string& text) {
    for (std::size_t i = text.find("dtype"); i != std::string::npos; i = text.find("dtype", i)) {
        blank(text, i, text.find(')', i));
    }
    for (std::size_t i = text.find('('); i != std::string::npos; i = text.find('(', i + 1)) {
        if (const std::size_t close = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_0123456789", i + 1);
            close != std::string::npos && is_letter(text[i + 1]) && text[close] == ')' &&
            trimmed(std::string_view(text).substr(close + 1, 4)).starts_with("0x") && close > i + 3) {
            blank(text, i, close + 1); // a cast
            continue;
        }
        const char next = i + 1 < text.size() ? text[i + 1] : ' ';
        for (std::size_t j = i;
             (is_digit(next) || is_among(next, "[\r\n")) && j > 0 && is_name_character(text[j - 1]);) {
            text[--j] = ' ';
        }
    }
}

/// Words part at blanks and separators, but a label such as S(x) stays whole.
std::vector<std::string_view> words_of(std::string_view line) {
    std::vector<std::string_view> words;
    for (auto word = take_word(line, separators); !word.empty(); word = take_word(line, separators)) {
        if (const std::size_t close = line.substr(0, 32).find_first_of(closers);
            is_letter(word[0]) && close != std::string_view::npos && is_among(line[0], openers)) {
            word = {word.data(), word.size() + close + 1};
            line.remove_prefix(close + 1);
        }
        words.push_back(word);
    }
    return words;
}

class Finder {
public:
    explicit Finder(const Text& text) : text_(text), copy_(text.content) {
        blank_comments(copy_);
        cells_.declared = keep_declared_values(text, copy_);
        blank_calls(copy_);
    }

    Cells find() {
        for (std::string_view rest = copy_; !rest.empty();) {
            const std::string_view line = trimmed(take_line(rest));
            const bool is_rule = line.size() > 2 && line.find_first_not_of("+-=_|: ,;\t") == std::string_view::npos;
            if (!is_rule && !line.starts_with("```")) {
                add_line(line);
            }
        }
        settle_first_row();
        // The heading "f" is a hex digit too. Only the count tells.
        const std::size_t rows = cells_.rows();
        if (rows > 2 && cells_.width() == 1 && std::has_single_bit(rows - 1) && is_letter(cells_.all[0][0])) {
            drop_first_row();
        }
        if (rows > 2 && cells_.width(1) == 2 && cells_.row(0).size() == 1 &&
            cells_.all[0] == "0") { // pandas writes ",0"
            drop_first_row();
        }
        refuse_stray_words();
        return std::move(cells_);
    }

private:
    std::string_view original(std::string_view part) const {
        return text_.content.substr(part.data() - copy_.data(), part.size());
    }

    InputError no_number(std::string_view word) const {
        return text_.error(word, in_quotes(word) + " is no number",
                           "Correct it, remove it, or make it a comment with #");
    }

    /// Words before the numbers are labels only if every row has one, or just the first as a corner.
    void refuse_stray_words() const {
        if (cells_.rows() == 0 && !stray_.empty()) {
            throw no_number(stray_);
        }
        const auto later = std::span(cells_.labels).last(std::max<std::size_t>(cells_.rows(), 1) - 1);
        const auto label = std::ranges::find_if_not(later, &std::string_view::empty);
        if (label != later.end() && std::ranges::any_of(later, &std::string_view::empty)) {
            throw no_number(*label);
        }
    }

    void add_line(std::string_view line) {
        std::vector<std::string_view> words = words_of(line);
        std::erase(words, "hline");
        std::ranges::transform(words, words.begin(), [this](std::string_view word) { return original(word); });
        const auto numbers = std::ranges::find_if(words, is_number);
        const auto stray = std::find_if_not(numbers, words.end(), is_number);
        if (stray != words.end() || numbers == words.end()) {
            cells_.bracketed |= words.empty() && line.find_first_of(openers) != std::string_view::npos;
            if (!words.empty()) {
                add_text(words, stray != words.end() ? *stray : words[0]);
            }
            return;
        }
        if (!caption_.empty()) {
            throw no_number(caption_);
        }
        note_brackets(line);
        cells_.labels.push_back(numbers == words.begin() ? std::string_view() : *(numbers - 1));
        cells_.all.insert(cells_.all.end(), numbers, words.end());
        cells_.starts.push_back(cells_.all.size());
        if (cells_.rows() == 1) {
            first_words_ = words;
        } else if (cells_.rows() == 2 && first_is_title()) {
            drop_first_row();
            first_words_ = words;
        }
    }

    /// Text above the numbers is a title, and text below them a caption. A row of numbers with a typing error is
    /// neither.
    void add_text(const std::vector<std::string_view>& words, std::string_view stray) {
        settle_first_row();
        const auto count = std::ranges::count_if(words, is_number);
        const bool starts_as_row = is_number(words[0]) && is_digit(words[0][0]);
        const bool is_mostly_numbers = count > 2 && 2 * count > std::ssize(words);
        if (cells_.rows() == 0 ? starts_as_row && is_mostly_numbers
                               : starts_as_row || is_mostly_numbers || words.size() == 1) {
            throw no_number(stray);
        }
        if (cells_.rows() != 0) {
            caption_ = stray;
            return;
        }
        stray_ = starts_as_row && stray_.empty() ? stray : stray_;
        cells_.heading = words;
    }

    void note_brackets(std::string_view line) {
        const bool opens = is_among(line[0], openers);
        cells_.nested =
            opens && (cells_.rows() == 0 || cells_.nested) && line.find_first_of(closers) != std::string_view::npos;
        cells_.bracketed |= opens;
    }

    /// "Table 1", "a,b,c,f" and "x,f" only look like rows, as the row below them shows.
    bool first_is_title() const {
        const auto first = cells_.row(0);
        const auto second = cells_.row(1);
        const auto starts_with_letter = [](Cell cell) { return is_letter(cell[0]) && bit_of(cell) < 0; };
        if (std::ranges::all_of(first, starts_with_letter) && cells_.labels[1].empty() && first_words_.size() > 1) {
            return !cells_.labels[0].empty() ||
                   std::ranges::all_of(second, [](Cell cell) { return bit_of(cell) >= 0; });
        }
        const bool heads_a_grid = first.size() + 1 == second.size() && first.size() > 1;
        return !cells_.labels[0].empty() && !heads_a_grid &&
               (first.size() != second.size() || cells_.labels[1].empty());
    }

    /// A lone "Table 1" above more text is a title too.
    void settle_first_row() {
        if (cells_.rows() == 1 && !cells_.labels[0].empty() && cells_.all.size() == 1 && cells_.all[0].size() < 8) {
            drop_first_row();
        }
    }

    void drop_first_row() {
        const std::size_t count = cells_.starts[1];
        cells_.heading = first_words_;
        cells_.all.erase(cells_.all.begin(), cells_.all.begin() + static_cast<std::ptrdiff_t>(count));
        cells_.labels.erase(cells_.labels.begin());
        cells_.starts.erase(cells_.starts.begin());
        std::ranges::for_each(cells_.starts, [count](std::size_t& start) { start -= count; });
    }

    const Text& text_;
    std::string copy_; // with blanks in place of what is no data, so that offsets stay those of the text
    Cells cells_;
    std::vector<std::string_view> first_words_;
    std::string_view caption_;
    std::string_view stray_; // the first word that made a title of a line that starts with a number
};

} // namespace

std::size_t Cells::width(std::size_t first) const {
    for (std::size_t r = first; r < rows(); ++r) {
        if (row(r).size() != row(first).size()) {
            return 0;
        }
    }
    return first < rows() ? row(first).size() : 0;
}

std::optional<std::uint64_t> whole_number(Cell cell, int radix) {
    double real = 0;
    if (cell.find('.') == std::string_view::npos || std::from_chars(cell.begin(), cell.end(), real).ptr != cell.end()) {
        return parse_unsigned(digits_of(cell), radix);
    }
    return real >= 0 && real < 0x1p53 && real == std::floor(real) ? std::optional(static_cast<std::uint64_t>(real))
                                                                  : std::nullopt;
}

int bit_of(Cell cell) {
    if (cell.size() == 1) {
        return static_cast<int>(std::string_view("01-").find(cell[0]));
    }
    if (cell.size() > 1 && cell[1] == '.') {
        const std::uint64_t value = whole_number(cell, 10).value_or(open_bit);
        return value < open_bit ? static_cast<int>(value) : -1;
    }
    const std::string word = cell.size() > 3 && cell.size() < 6 ? lower_case(cell) : "";
    return word == "true" ? 1 : (word == "false" ? 0 : -1);
}

std::string_view digits_of(Cell cell) {
    cell.remove_prefix(has_hex_prefix(cell) ? 2 : 0);
    return is_digit(cell.empty() ? '0' : cell.back()) ? cell : cell.substr(0, cell.find_last_not_of("uUlL") + 1);
}

bool is_number(std::string_view word) {
    const std::string_view digits = digits_of(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0));
    const bool has_suffix = !digits.empty() && digits.end() != word.end();
    if (!digits.empty() && std::ranges::all_of(digits, [](char c) { return hex_digit(c) >= 0; })) {
        return !has_suffix || is_digit(word[0]);
    }
    double real = 0;
    return bit_of(word) >= 0 ||
           (word.find_first_of("0123456789") != std::string_view::npos &&
            std::from_chars(word.begin() + (word.starts_with('+') ? 1 : 0), word.end(), real).ptr == word.end());
}

Cells find_cells(const Text& text) {
    return Finder(text).find();
}

} // namespace dyadic::table
