#include "engine/io/read/format_guess.h"

#include "engine/io/read/examples.h"

#include <algorithm>

namespace dyadic {
namespace {

/// The sign of a format is near the start, even after a long comment.
constexpr std::size_t examined_bytes = 1 << 20;

bool consists_of(std::string_view text, std::string_view characters) {
    return text.find_first_not_of(characters) == std::string_view::npos;
}

/// Sums of products of numbered variables, as cryptographers write them. With other names, or with a negation, '+'
/// may well be a logic designer's OR.
bool looks_like_anf(std::string_view text) {
    if (const std::size_t head = text.find('='); head != std::string_view::npos) {
        text.remove_prefix(head + 1);
    }
    const auto is_numbered = [](std::string_view word) { return is_digit(word.back()) || word.back() == ']'; };
    return text.find('+') != std::string_view::npos && text.find_first_of("|!~'&") == std::string_view::npos &&
           std::ranges::all_of(split_words(text.substr(0, text.rfind('+')), "+*(),;="), is_numbered);
}

} // namespace

Format guess_format(const Text& text) {
    std::string content;
    for (std::string_view rest = text.content.substr(0, examined_bytes); !rest.empty();) {
        std::string_view line = before(take_line(rest), "#");
        content.append(line).append(line.empty() ? 0 : 1, '\n');
        if (const std::string word = lower_case(take_word(line, ",;")); word == ".i" || word == ".o" || word == ".mv") {
            return Format::pla;
        }
    }
    if (is_example(trimmed(content))) {
        return Format::example;
    }
    if (consists_of(content, "01-_\n")) {
        return Format::bits;
    }
    if (has_hex_prefix(content) && split_words(content, ",;").size() == 1) {
        return Format::hex;
    }
    if (consists_of(content, "0123456789+-.eE,;[]{} \t\n")) {
        return Format::values;
    }
    return looks_like_anf(content) ? Format::anf : Format::expression;
}

} // namespace dyadic
