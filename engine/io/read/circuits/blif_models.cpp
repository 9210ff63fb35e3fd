#include "engine/io/read/circuits/blif_models.h"

#include "engine/core/names.h"

#include <fmt/core.h>

namespace dyadic::blif {
namespace {

using Words = std::vector<std::string_view>;

/// The words of the next line, and of those that a trailing backslash joins to it.
Words take_statement(std::string_view& rest) {
    Words words;
    for (bool continues = true; continues && !rest.empty();) {
        std::string_view line = before(take_line(rest), "#");
        continues = line.ends_with('\\') || (line.empty() && !words.empty());
        line.remove_suffix(line.ends_with('\\') ? 1 : 0);
        for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
            words.push_back(word);
        }
    }
    return words;
}

class Parser {
public:
    explicit Parser(const Text& text) : text_(text) {}

    std::vector<Model> parse(const JobContext& job) {
        for (std::string_view rest = text_.content; !rest.empty(); job.check()) {
            const Words words = take_statement(rest);
            if (words.empty()) {
                continue;
            }
            if (words[0].starts_with('.')) {
                keyword(words);
            } else if (network_ != nullptr) { // text outside a model is a title
                row(words);
            }
        }
        models_.resize(std::max<std::size_t>(1, models_.size()));
        return std::move(models_);
    }

private:
    void refuse_unsupported(const std::string& word, std::string_view place) const {
        if (word == ".latch" || word == ".mlatch" || word == ".start_kiss") {
            throw text_.error(place, "a latch makes the circuit sequential",
                              "Cut each latch into an input and an output first");
        }
        if (word == ".gate" || word == ".blackbox") {
            throw text_.error(place, "this is a library gate, whose function the file does not give",
                              "Write the circuit with .names, for example by unmapping it");
        }
        if (word == ".search") {
            throw text_.error(place, ".search refers to another file", "Put all models into one file");
        }
    }

    void keyword(const Words& words) {
        const std::string word = lower_case(words[0]);
        const Words arguments(words.begin() + 1, words.end());
        refuse_unsupported(word, words[0]);
        in_cover_ = word == ".names";
        if (word == ".model" || network_ == nullptr) {
            network_ = &models_.emplace_back(Model{word == ".model" && !arguments.empty() ? arguments[0] : ""}).logic;
        }
        if (word == ".inputs" || word == ".outputs") {
            Words& list = word == ".inputs" ? network_->inputs : network_->outputs;
            list.insert(list.end(), arguments.begin(), arguments.end());
        } else if (word == ".exdc") {
            network_ = &models_.back().dont_cares;
        } else if (word == ".end") {
            network_ = nullptr;
        } else if (word == ".conn" && arguments.size() == 2) {
            network_->covers.push_back({arguments, "1", 1});
        } else if ((word == ".names" || word == ".subckt") && arguments.empty()) {
            throw text_.error(words[0], word + " names nothing", "Complete the line");
        } else if (word == ".names") {
            network_->covers.push_back({arguments});
        } else if (word == ".subckt") {
            instance(arguments);
        } // timing and attributes say nothing about the function
    }

    void instance(const Words& arguments) {
        Instance& added = network_->instances.emplace_back(Instance{arguments[0]});
        for (std::size_t i = 1; i < arguments.size(); ++i) {
            const std::size_t equals = arguments[i].find('=');
            if (equals == 0 || equals == std::string_view::npos || equals + 1 == arguments[i].size()) {
                throw text_.error(arguments[i], in_quotes(arguments[i]) + " is no connection", "Write formal=actual");
            }
            added.connections.emplace_back(arguments[i].substr(0, equals), arguments[i].substr(equals + 1));
        }
    }

    void row(const Words& words) {
        if (!in_cover_) {
            throw text_.error(words[0], in_quotes(words[0]) + " belongs to no .names",
                              "Start the line with a keyword, or end the one before with a backslash");
        }
        Cover& cover = network_->covers.back();
        std::string symbols;
        for (const std::string_view word : words) {
            symbols += word;
        }
        if (symbols.size() != cover.nets.size() || symbols.find_first_not_of("01-") != std::string::npos ||
            symbols.back() == '-') {
            throw text_.error(words[0], "this row does not fit its .names",
                              fmt::format("Give {} of 0, 1 and -, and then 0 or 1", cover.nets.size() - 1));
        }
        if (cover.row_count++ != 0 && cover.lists_off_set != (symbols.back() == '0')) {
            throw text_.error(words[0], "this .names mixes rows that end in 0 and in 1",
                              "List either the on-set or the off-set");
        }
        cover.lists_off_set = symbols.back() == '0';
        cover.rows.append(symbols, 0, symbols.size() - 1);
    }

    const Text& text_;
    std::vector<Model> models_;
    Network* network_ = nullptr;
    bool in_cover_ = false;
};

} // namespace

std::vector<Model> parse_models(const Text& text, const JobContext& job) {
    return Parser(text).parse(job);
}

} // namespace dyadic::blif
