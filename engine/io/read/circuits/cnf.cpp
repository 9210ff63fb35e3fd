#include "engine/circuit/netlist.h"
#include "engine/core/limits.h"
#include "engine/core/names.h"
#include "engine/io/read/circuits/circuit_formats.h"

#include <fmt/core.h>

#include <utility>

namespace dyadic {
namespace {

constexpr std::string_view clause_separators = ",;";

struct Header {
    std::uint64_t variables;
    std::uint64_t clauses;
};

/// Whatever comes before it is a comment or a title.
Header take_header(const Text& text, std::string_view& rest) {
    while (!rest.empty()) {
        std::string_view line = take_line(rest);
        if (lower_case(take_word(line, clause_separators)) == "p" &&
            lower_case(take_word(line, clause_separators)) == "cnf") {
            const std::uint64_t variables =
                text.count(take_word(line, clause_separators), "the number of variables", max_terminals);
            return {variables, text.count(take_word(line, clause_separators), "the number of clauses", max_gates)};
        }
    }
    throw text.error(text.end(), "the file has no header", "Put p cnf VARIABLES CLAUSES before the clauses");
}

} // namespace

SourcePointer read_cnf(const Text& text, const JobContext& job) {
    std::string_view rest = text.content;
    const Header header = take_header(text, rest);
    Netlist netlist;
    const std::vector<Signal> variables = netlist.add_inputs(header.variables);
    Signal formula = signal_one;
    Signal clause = signal_zero;
    bool is_open = false;
    std::uint64_t clauses = 0;
    const auto close = [&] {
        formula = netlist.add_and(formula, std::exchange(clause, signal_zero));
        is_open = false;
        ++clauses;
    };
    for (; !rest.empty(); job.check()) {
        std::string_view line = trimmed(take_line(rest));
        if (line.starts_with('%')) { // SATLIB's end mark; the lone 0 after it is no empty clause
            break;
        }
        line = line.starts_with('c') || line.starts_with('C') ? std::string_view() : line;
        for (auto word = take_word(line, clause_separators); !word.empty(); word = take_word(line, clause_separators)) {
            const auto number = parse_unsigned(word.substr(word.starts_with('-') ? 1 : 0));
            if (!number || *number > header.variables) {
                throw text.error(
                    word, in_quotes(word) + " is no literal of this formula",
                    fmt::format("Use numbers from -{0} to {0}, or raise the count in the header", header.variables));
            }
            if (*number == 0) {
                close();
            } else {
                clause = netlist.add_or(clause, variables[*number - 1].complemented_if(word.starts_with('-')));
                is_open = true;
            }
        }
    }
    if (is_open) {
        close();
    }
    Signature signature{text.name, numbered_names("x", header.variables), {"f"}};
    if (clauses != header.clauses) {
        signature.notes.push_back(
            fmt::format("The header announces {} clauses, and the file has {}.", header.clauses, clauses));
    }
    return make_source(std::move(signature), std::move(netlist), {{formula}});
}

} // namespace dyadic
