#include "engine/io/write/circuit_writers.h"

#include "engine/circuit/sum_of_products.h"
#include "engine/io/read/formula_lexer.h"
#include "engine/io/read/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

namespace dyadic {
namespace {

using NameList = std::vector<std::string>;

/// A word without blanks, and without what starts a comment or joins lines in PLA and BLIF.
std::string plain_name(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\' || c == '=' || c == 0x7f; }, '_');
    return name.empty() ? "_" : name;
}

std::string formula_name(std::string name) {
    if (!is_formula_name(name)) {
        std::ranges::replace_if(name, [](char c) { return !is_letter(c) && !is_digit(c); }, '_');
    }
    return is_formula_name(name) && lower_case(name) != "maj" ? name : "_" + name;
}

/// An escaped identifier holds any printable ASCII, and is never a keyword. Some tools look for comments, strings and
/// macros even inside one.
std::string verilog_name(std::string name) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return c >= 0x7f || c == '/' || c == '"' || c == '`' || c == ';' || c == ','; },
        '_');
    return plain_name(std::move(name));
}

std::string verilog_identifier(const std::string& name) {
    const bool is_numbered =
        name.size() > 1 && is_letter(name[0]) && std::all_of(name.begin() + 1, name.end(), is_digit);
    return name.size() == 1 && is_letter(name[0]) ? name : (is_numbered ? name : "\\" + name + " ");
}

/// The file's names: valid in the format, and all distinct.
struct Terminals {
    Terminals(const FunctionExport& task, std::string (*make_valid)(std::string))
        : declared(task.inputs()), by_input(task.source.signature().inputs.size()) {
        std::set<std::string> taken;
        const auto distinct = [&](const std::string& original) {
            std::string name = make_valid(original);
            while (!taken.insert(name).second) {
                name = make_valid(fmt::format("{}_{}", original, taken.size() + name.size()));
            }
            return name;
        };
        for (const int input : declared) {
            inputs.push_back(by_input[input] = distinct(task.source.signature().inputs[input]));
        }
        for (const std::size_t output : task.outputs) {
            outputs.push_back(distinct(task.source.signature().outputs[output]));
        }
    }

    NameList variables_of(const Function& function) const {
        NameList names(function.inputs.size());
        std::ranges::transform(function.inputs, names.begin(), [&](int input) { return by_input[input]; });
        return names;
    }

    std::vector<int> declared;
    NameList by_input;
    NameList inputs;
    NameList outputs;
};

JobContext writing_step(const FunctionExport& task, std::size_t k) {
    return task.job.step(k, task.outputs.size()).part(0.3, 1);
}

char symbol_of(const Cube& cube, int variable) {
    return (cube.care & pow2(variable)) == 0 ? '-' : ((cube.value & pow2(variable)) != 0 ? '1' : '0');
}

TruthTable on_set(const Function& function) {
    return function.dont_cares ? function.table() & ~*function.dont_cares : function.table();
}

/// A constant has no inputs, because some tools refuse a cover without rows.
void write_names(Output& output, const TruthTable& table, const NameList& variables, const std::string& name,
                 const JobContext& job) {
    if (const std::uint64_t ones = weight(table); ones == 0 || ones == table.size()) {
        output << ".names " << name << (ones == 0 ? "\n" : "\n1\n");
        return;
    }
    output << ".names " << joined(variables, " ") << ' ' << name << '\n';
    for_cover_cubes(table, job, [&](const Cube& cube) {
        for (int v = 0; v < table.variables(); ++v) {
            output << symbol_of(cube, v);
        }
        output << " 1\n";
    });
}

/// The cubes of a sum of products, or those of the Reed-Muller form of a polarity.
void for_terms(const TruthTable& table, std::optional<std::uint64_t> polarity, const JobContext& job,
               const std::function<void(const Cube&)>& body) {
    if (!polarity) {
        for_cover_cubes(table, job, body);
        return;
    }
    const TruthTable terms = moebius(translated(table, *polarity % table.size()));
    for (std::uint64_t i = 0; i < terms.words().size(); ++i, job.check()) {
        for (std::uint64_t word = terms.words()[i]; word != 0; word &= word - 1) {
            const std::uint64_t term = 64 * i + std::countr_zero(word);
            body({term, term & ~*polarity});
        }
    }
}

} // namespace

void write_anf(Output& output, const FunctionExport& task) {
    constexpr std::uint64_t terms_per_line = 8;
    const Terminals names(task, formula_name);
    task.for_outputs([&](std::size_t k, const Function& function) {
        const NameList variables = names.variables_of(function);
        const TruthTable coefficients = moebius(function.table());
        const auto words = coefficients.words();
        const JobContext job = writing_step(task, k);
        output << names.outputs[k] << '(' << joined(names.inputs, ", ") << ") = ";
        std::uint64_t terms = 0;
        for (std::uint64_t i = 0; i < words.size(); ++i) {
            for (std::uint64_t word = words[i]; word != 0; word &= word - 1, ++terms) {
                output << (terms == 0 ? "" : (terms % terms_per_line == 0 ? "\n    + " : " + "))
                       << mask_names(variables, 64 * i + std::countr_zero(word), "*", "1");
            }
            job.report(static_cast<double>(i) / static_cast<double>(words.size()));
        }
        output << (terms == 0 ? "0\n" : "\n");
    });
}

void write_pla(Output& output, const FunctionExport& task) {
    const Terminals names(task, plain_name);
    output << fmt::format(".i {}\n.o {}\n", names.inputs.size(), names.outputs.size())
           << (names.inputs.empty() ? "" : ".ilb " + joined(names.inputs, " ") + "\n") << ".ob "
           << joined(names.outputs, " ") << "\n.type fd\n";
    std::vector<std::size_t> columns(names.by_input.size());
    for (std::size_t column = 0; column < names.declared.size(); ++column) {
        columns[names.declared[column]] = column;
    }
    task.for_outputs([&](std::size_t k, const Function& function) {
        std::string row = std::string(names.inputs.size(), '-') + ' ' + std::string(names.outputs.size(), '0') + '\n';
        const auto write_rows = [&](const TruthTable& points, char symbol, const JobContext& job) {
            row[names.inputs.size() + 1 + k] = symbol;
            for_cover_cubes(points, job, [&](const Cube& cube) {
                for (int v = 0; v < points.variables(); ++v) {
                    row[columns[function.inputs[v]]] = symbol_of(cube, v);
                }
                output << row;
            });
        };
        write_rows(on_set(function), '1', writing_step(task, k));
        if (function.dont_cares) {
            write_rows(*function.dont_cares, '-', writing_step(task, k).part(1, 1));
        }
    });
    output << ".e\n";
}

void write_blif(Output& output, const FunctionExport& task) {
    const Terminals names(task, plain_name);
    const std::string terminals =
        ".inputs " + joined(names.inputs, " ") + "\n.outputs " + joined(names.outputs, " ") + "\n";
    bool has_dont_cares = false;
    output << ".model dyadic\n" << terminals;
    task.for_outputs([&](std::size_t k, const Function& function) {
        has_dont_cares |= function.dont_cares.has_value();
        write_names(output, function.table(), names.variables_of(function), names.outputs[k], writing_step(task, k));
    });
    if (has_dont_cares) {
        output << ".exdc\n" << terminals;
        const FunctionExport again{task.source, task.outputs, task.options, task.job.part(1, 1)};
        again.for_outputs([&](std::size_t k, const Function& function) {
            write_names(output, function.dont_cares.value_or(TruthTable()), names.variables_of(function),
                        names.outputs[k], again.job);
        });
    }
    output << ".end\n";
}

void write_verilog(Output& output, const FunctionExport& task) {
    Terminals names(task, verilog_name);
    for (NameList* list : {&names.by_input, &names.inputs, &names.outputs}) {
        std::ranges::transform(*list, list->begin(), verilog_identifier);
    }
    const std::string inputs = joined(names.inputs, ", ");
    const std::string outputs = joined(names.outputs, ", ");
    output << "module dyadic(" << inputs << (inputs.empty() ? "" : ", ") << outputs << ");\n"
           << (inputs.empty() ? "" : "  input " + inputs + ";\n") << "  output " << outputs << ";\n";
    task.for_outputs([&](std::size_t k, const Function& function) {
        const NameList variables = names.variables_of(function);
        bool is_empty = true;
        output << "  assign " << names.outputs[k] << " = ";
        const char* const next = task.polarity ? "\n    ^ (" : "\n    | (";
        for_terms(function.table(), task.polarity, writing_step(task, k), [&](const Cube& cube) {
            output << (std::exchange(is_empty, false) ? "(" : next) << (cube.care == 0 ? "1'b1" : "");
            for (std::uint64_t rest = cube.care; rest != 0; rest &= rest - 1) {
                const int v = std::countr_zero(rest);
                output << (rest == cube.care ? "" : " & ") << (symbol_of(cube, v) == '0' ? "~" : "") << variables[v];
            }
            output << ')';
        });
        output << (is_empty ? "1'b0;\n" : ";\n");
    });
    output << "endmodule\n";
}

} // namespace dyadic
