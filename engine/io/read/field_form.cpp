#include "engine/io/read/field_form.h"

#include "engine/circuit/binary_field.h"
#include "engine/core/limits.h"
#include "engine/core/parallel.h"
#include "engine/io/read/numbers.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace dyadic {
namespace {

using Element = BinaryField::Element;

/// One step of a postfix program.
struct Step {
    enum class Kind { variable, constant, add, multiply, power, trace };
    Kind kind;
    std::int64_t number = 0;
};
using enum Step::Kind;

/// Each rule appends its steps, and returns whether its value is always 0 or 1.
class FieldParser {
public:
    FieldParser(const Text& text, std::string_view form, const BinaryField& field)
        : text_(text), rest_(form), field_(field) {}

    bool parse() {
        const bool is_bit = sum();
        if (!trimmed(rest_).empty()) {
            throw expected("an operator");
        }
        return is_bit;
    }

    std::vector<Step> steps;

private:
    char peek() {
        rest_ = trimmed(rest_);
        return rest_.empty() ? '\0' : lower_case(rest_.substr(0, 1))[0];
    }

    bool accept(std::string_view word) {
        peek();
        const bool found = lower_case(rest_.substr(0, word.size())) == word;
        rest_.remove_prefix(found ? word.size() : 0);
        return found;
    }

    InputError expected(const std::string& what) const {
        return text_.error(rest_,
                           fmt::format("expected {}, and found {}", what,
                                       rest_.empty() ? "the end" : in_quotes(first_character(rest_))),
                           "Write a polynomial in x, such as Tr(g*x^3 + x^-1)");
    }

    std::int64_t number() {
        if (!is_digit(peek())) {
            throw expected("a number");
        }
        const bool hex = accept("0x");
        const std::string_view digits =
            rest_.substr(0, rest_.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "0123456789"));
        const auto value = parse_unsigned(digits, hex ? 16 : 10);
        if (!value || *value > pow2(40)) {
            throw text_.error(digits, in_quotes(digits) + " is no number up to 2^40", "Use a smaller one");
        }
        rest_.remove_prefix(digits.size());
        return static_cast<std::int64_t>(*value);
    }

    /// "13", "-1", or in brackets a sum such as 2^5 - 2^2 + 1.
    std::int64_t exponent() {
        const bool braced = accept("{");
        if (!braced && !accept("(")) {
            return accept("-") ? -number() : number();
        }
        std::int64_t total = 0;
        for (int sign = accept("-") ? -1 : 1; sign != 0; sign = accept("+") ? 1 : (accept("-") ? -1 : 0)) {
            const std::int64_t base = number();
            std::int64_t term = sign;
            for (std::int64_t i = accept("^") || accept("**") ? std::min<std::int64_t>(number(), 64) : 1; i > 0; --i) {
                if (__builtin_mul_overflow(term, base, &term)) {
                    throw expected("a smaller exponent");
                }
            }
            if (__builtin_add_overflow(total, term, &total)) {
                throw expected("a smaller exponent");
            }
        }
        if (!accept(braced ? "}" : ")")) {
            throw expected("a closing bracket");
        }
        return total;
    }

    bool sum() {
        if (++depth_ > max_nesting) {
            throw LimitError(fmt::format("the form nests more than {} deep", max_nesting), "Multiply it out",
                             text_.position(rest_));
        }
        bool is_bit = product();
        while (accept("+") || accept("-")) {
            is_bit = product() && is_bit;
            steps.push_back({add});
        }
        --depth_;
        return is_bit;
    }

    bool product() {
        bool is_bit = factor();
        for (bool divides = false; (divides = accept("/")) || accept("*") || is_letter(peek()) || peek() == '(';) {
            is_bit = factor() && is_bit;
            if (divides) {
                steps.push_back({power, -1});
            }
            steps.push_back({multiply});
        }
        return is_bit;
    }

    bool factor() {
        const bool is_bit = atom();
        if (accept("^") || accept("**")) {
            steps.push_back({power, exponent()});
        }
        return is_bit;
    }

    bool atom() {
        const bool is_trace = accept("tr");
        if (accept("(")) {
            const bool is_bit = sum();
            if (!accept(")")) {
                throw expected("')'");
            }
            steps.resize(steps.size() + (is_trace ? 1 : 0), {trace});
            return is_bit || is_trace;
        }
        const std::string_view place = rest_;
        if (!is_trace && is_digit(peek())) {
            steps.push_back({constant, number()});
            if (static_cast<std::uint64_t>(steps.back().number) >= field_.size()) {
                throw text_.error(place, fmt::format("this constant has more than {} bits", field_.degree()),
                                  "Use an element of the field");
            }
            return steps.back().number < 2;
        }
        if (is_trace || (peek() != 'x' && peek() != 'g')) {
            throw expected(is_trace ? "'('" : "x, g, a number, Tr or '('");
        }
        steps.push_back({peek() == 'x' ? variable : constant, field_.root()});
        rest_.remove_prefix(1);
        return false;
    }

    const Text& text_;
    std::string_view rest_;
    const BinaryField& field_;
    int depth_ = 0;
};

/// Runs each step on a block of points at a time.
void evaluate_block(const BinaryField& field, std::span<const Step> steps, Element first, std::span<Element> values) {
    std::vector<std::vector<Element>> stack;
    for (const Step& step : steps) {
        if (step.kind == variable || step.kind == constant) {
            std::ranges::generate(stack.emplace_back(values.size()), [&, x = first]() mutable {
                return step.kind == variable ? x++ : static_cast<Element>(step.number);
            });
        } else if (step.kind == power || step.kind == trace) {
            for (Element& value : stack.back()) {
                value = step.kind == power ? field.power(value, step.number) : field.trace(value);
            }
        } else {
            const std::vector<Element> right = std::move(stack.back());
            stack.pop_back();
            std::ranges::transform(stack.back(), right, stack.back().begin(), [&](Element a, Element b) {
                return step.kind == add ? a ^ b : field.multiply(a, b);
            });
        }
    }
    std::ranges::copy(stack.back(), values.begin());
}

/// Cuts the clause that starts with `word` off the end of `form`, and returns the rest of it.
std::optional<std::string_view> take_clause(std::string_view& form, std::string_view word) {
    const std::size_t start = lower_case(form).find(word);
    if (start == std::string::npos) {
        return std::nullopt;
    }
    const std::string_view clause = trimmed(form.substr(start + word.size()));
    form = form.substr(0, start);
    return clause;
}

/// "GF(2^8)" or "GF(256)"
int parse_degree(const Text& text, std::string_view field) {
    const std::vector<std::string_view> words = split_words(field, "()^*{},");
    const std::uint64_t last =
        words.size() > 1 && lower_case(words[0]) == "gf" ? parse_unsigned(words.back()).value_or(0) : 0;
    if (words.size() == 3 && words[1] == "2" && last <= max_variables) {
        return static_cast<int>(last);
    }
    if (words.size() != 2 || !std::has_single_bit(last)) {
        throw text.error(field, in_quotes(field) + " is no binary field", "Write it like GF(2^8)");
    }
    return std::countr_zero(last);
}

} // namespace

std::uint64_t parse_modulus(const Text& text, std::string_view polynomial) {
    if (const auto number =
            has_hex_prefix(polynomial) ? parse_unsigned(polynomial.substr(2), 16) : parse_unsigned(polynomial)) {
        return *number;
    }
    std::uint64_t modulus = 0;
    for (const std::string_view term : split_words(polynomial, "+")) {
        const bool is_power = is_letter(term[0]) && (term.size() == 1 || term[1] == '^');
        if (!is_power && term != "1") {
            throw text.error(term, in_quotes(term) + " is no term of a modulus",
                             "Write it like x^8+x^4+x^3+x+1, or 0x11b");
        }
        modulus ^= pow2(
            !is_power ? 0 : (term.size() == 1 ? 1 : static_cast<int>(text.count(term.substr(2), "an exponent", 63))));
    }
    return modulus;
}

SourcePointer read_field_form(const Text& text, ReadOptions& options, const JobContext& job) {
    std::string_view form = text.content;
    while (trimmed(form).starts_with('#')) {
        form = trimmed(form);
        take_line(form);
    }
    if (const std::size_t head = form.find('='); head != std::string_view::npos) { // "f(x) ="
        form.remove_prefix(head + 1);
    }
    if (const auto clause = take_clause(form, "mod"); clause && !options.modulus) {
        options.modulus = parse_modulus(text, *clause);
    }
    const auto stated_field = take_clause(form, "over");
    const std::optional<int> degree = stated_field ? parse_degree(text, *stated_field) : options.variables;
    if (!degree && !options.modulus) {
        throw text.error(text.end(), "the field is not stated",
                         "Add it, as in x^3 over GF(2^8), or state the number of variables");
    }
    const std::uint64_t modulus = options.modulus ? *options.modulus : conway_polynomial(degree.value_or(0));
    const BinaryField field(modulus);
    if (degree.value_or(field.degree()) != field.degree()) {
        throw text.error(fmt::format("the modulus has degree {}, and the field {}", field.degree(), degree.value_or(0)),
                         "Correct one of them");
    }
    options.modulus = modulus;

    FieldParser parser(text, form, field);
    const bool is_bit = parser.parse();
    std::vector<Element> values(field.size());
    parallel_ranges(job, values.size(), pow2(12), [&](std::uint64_t first, std::uint64_t last, int) {
        evaluate_block(field, parser.steps, static_cast<Element>(first),
                       std::span(values).subspan(first, last - first));
    });
    return lookup_source(
        text, values.size(), [&](std::uint64_t x) { return values[x]; },
        options.output_bits.value_or(is_bit ? 1 : field.degree()),
        {fmt::format("Read over GF(2^{}) with the modulus {:#x}. Bit i of an element is its coefficient of g^i.",
                     field.degree(), modulus)});
}

} // namespace dyadic
