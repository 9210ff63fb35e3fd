#include "app/cli/commands/commands.h"
#include "app/cli/compute_options.h"
#include "app/cli/shortlist.h"
#include "app/cli/terminal.h"
#include "engine/analysis/sbox/sbox_report.h"
#include "engine/io/read/candidates.h"

#include <fmt/core.h>

#include <fstream>
#include <iostream>
#include <random>

namespace dyadic::cli {
namespace {

std::string packed_hex(const SBox& box) {
    std::string digits;
    for (const std::uint64_t entry : box.entries) {
        digits += fmt::format("{:0{}x}", entry, box.inputs < 4 ? 2 : divide_up(box.outputs, 4));
    }
    return digits;
}

class ScreenCommand final : public Command {
public:
    void declare(Options& options) override {
        options.text("file", "FILE", "One function or S-box a line, perhaps after a name; - is standard input", list_);
        options.choice<CandidateKind>("--kind",
                                      "What the candidates are (default: what the first line is, or function)", kind_);
        options.choice<Format>("--format", "The format of each line (default: guessed)", read_options_.format);
        options.number("--vars", "N", "The number of inputs of each", read_options_.variables, 0,
                       max_screening_variables);
        options.number("--random", "N", "Screen random functions, or permutations, of N inputs", random_, 1,
                       max_screening_variables);
        options.number<std::uint64_t>("--count", "C", "How many (default: 1000)", count_, 1, UINT64_MAX);
        options.number<std::uint64_t>("--seed", "S", "Their seed (default: 1)", seed_, 0, UINT64_MAX);
        shortlist_.declare(options);
        compute_.declare(options);
        options.group("Result");
        options.flag("--jsonl,--json", "Write JSON Lines, and not CSV", as_json_);
        options.text("-o", "FILE", "Write to a .csv or .jsonl file", path_);
    }

    ExitStatus run() override {
        if (list_.has_value() == random_.has_value()) {
            throw InputError("screening needs one source of candidates", "Name a file, or use --random N");
        }
        as_json_ |= extension_of(path_).starts_with("json");
        job_ = compute_.start_job();
        clear_progress(path_ == "-");
        write_file(path_, [&](Output& output) {
            output_ = &output;
            list_ ? read_list(*list_) : generate(random_.value_or(1));
            score_batch();
            shortlist_.finish();
        });
        return bad_lines_ == 0 ? done : partly_refused;
    }

private:
    void generate(int variables) {
        std::mt19937_64 generator(seed_);
        for (std::uint64_t number = 0; number < count_ && !shortlist_.is_full(); ++number) {
            if (kind_ == CandidateKind::sbox) {
                boxes_.push_back(random_permutation(variables, generator));
            } else {
                TruthTable& table = tables_.emplace_back(variables);
                std::ranges::generate(table.words(), std::ref(generator));
                table.trim();
            }
            admit({.number = number + 1, .inputs = variables});
            job_.report(static_cast<double>(number) / static_cast<double>(count_));
        }
    }

    void read_list(const std::string& path) {
        std::ifstream file(path);
        std::istream& stream = path == "-" ? std::cin : file;
        CandidateReader reader(kind_, read_options_);
        Position where{path == "-" ? "standard input" : path};
        for (std::string line; !shortlist_.is_full() && std::getline(stream, line); job_.check()) {
            ++where.line;
            std::optional<Candidate> candidate;
            try {
                candidate = reader.read(line, where, job_.unwatched());
            } catch (const InputError& error) {
                say(error.what());
                ++bad_lines_;
            }
            if (candidate) {
                take(std::move(*candidate), where.line);
            }
        }
        if (!shortlist_.is_started()) {
            throw InputError(where.line == 0 ? "cannot read a line from it" : "no line holds a candidate",
                             "Check the file", {where.source});
        }
    }

    void take(Candidate candidate, std::uint64_t line) {
        auto* box = std::get_if<SBox>(&candidate.table);
        const int inputs = box != nullptr ? box->inputs : std::get<TruthTable>(candidate.table).variables();
        if (!pending_.empty() &&
            (inputs != pending_[0].inputs || (box != nullptr && box->outputs != boxes_[0].outputs))) {
            score_batch();
        }
        if (box != nullptr) {
            boxes_.push_back(std::move(*box));
        } else {
            tables_.push_back(std::move(std::get<TruthTable>(candidate.table)));
        }
        admit({line, std::move(candidate.name), inputs});
    }

    /// The batch has a fixed size, so memory does not grow with the list.
    void admit(Scored candidate) {
        constexpr std::uint64_t batch_points = pow2(20);
        constexpr std::size_t most_candidates = 4096;
        if (!shortlist_.is_started()) {
            shortlist_.start(boxes_.empty() ? function_criteria() : sbox_criteria(), *output_, as_json_);
        }
        pending_.push_back(std::move(candidate));
        if (pending_.size() >= std::min(most_candidates, batch_points >> pending_[0].inputs)) {
            score_batch();
        }
    }

    void score_batch() {
        if (pending_.empty()) {
            return;
        }
        const int n = pending_[0].inputs;
        const Workload workload = boxes_.empty() ? Workload{Operation::autocorrelation, {n, pending_.size()}}
                                                 : sbox_workload(n, boxes_[0].outputs, boxes_.size());
        std::vector<IntegerVector> scores;
        compute_.run(workload, job_, [&](Backend& backend) {
            scores =
                boxes_.empty()
                    ? score_functions(backend, tables_, shortlist_.columns(), compute_.algorithm(), job_.unwatched())
                    : score_sboxes(backend, boxes_, shortlist_.columns(), compute_.algorithm(), job_.unwatched());
        });
        for (std::size_t i = 0; i < pending_.size(); ++i) {
            Scored& candidate = pending_[i];
            for (const IntegerVector& column : scores) {
                candidate.scores.push_back(column[i]);
            }
            if (shortlist_.admits(candidate.scores)) {
                candidate.table = boxes_.empty() ? "0x" + hex_text(tables_[i]) : packed_hex(boxes_[i]);
                shortlist_.add(std::move(candidate));
            }
        }
        pending_.clear();
        tables_.clear();
        boxes_.clear();
    }

    ComputeOptions compute_;
    Shortlist shortlist_;
    std::optional<std::string> list_;
    std::optional<CandidateKind> kind_;
    ReadOptions read_options_;
    std::optional<int> random_;
    std::uint64_t count_ = 1000;
    std::uint64_t seed_ = 1;
    std::string path_ = "-";
    bool as_json_ = false;
    JobContext job_;
    Output* output_ = nullptr;
    std::vector<Scored> pending_; // with their tables, or their boxes
    std::vector<TruthTable> tables_;
    std::vector<SBox> boxes_;
    std::uint64_t bad_lines_ = 0;
};

} // namespace

std::unique_ptr<Command> screen_command() {
    return std::make_unique<ScreenCommand>();
}

} // namespace dyadic::cli
