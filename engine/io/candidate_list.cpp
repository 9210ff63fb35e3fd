#include "engine/io/candidate_list.h"

#include "engine/core/limits.h"
#include "engine/io/function_forms.h"

#include <fmt/format.h>

namespace dyadic {
namespace {

std::pair<int, int> size_of(const Candidate& candidate) {
    const auto* box = std::get_if<SBox>(&candidate.table);
    return box != nullptr ? std::pair(box->inputs, box->outputs)
                          : std::pair(std::get<TruthTable>(candidate.table).variables(), 1);
}

template <class Table>
std::vector<Table> tables_of(std::span<const Candidate> candidates) {
    std::vector<Table> tables;
    for (const Candidate& candidate : candidates) {
        tables.push_back(std::get<Table>(candidate.table));
    }
    return tables;
}

} // namespace

CandidateList read_candidates(const Text& text, const JobContext& job) {
    constexpr std::uint64_t most_points = pow2(30);
    CandidateList list;
    CandidateReader reader({}, options_for_list(text, {}));
    Position where{text.name};
    std::uint64_t points = 0;
    for (std::string_view rest = text.content; !rest.empty(); job.check()) {
        ++where.line;
        try {
            if (std::optional<Candidate> candidate = reader.read(take_line(rest), where, job.unwatched())) {
                points += pow2(size_of(*candidate).first) * (candidate->table.index() == 0 ? 1 : 64);
                list.candidates.push_back(std::move(*candidate));
                list.lines.push_back(where.line);
            }
        } catch (const InputError& error) {
            list.problems.emplace_back(error.what());
        }
        if (list.candidates.size() + list.problems.size() > max_listed_candidates || points > most_points) {
            throw LimitError(
                fmt::format("a table holds {} candidates, in {}", max_listed_candidates, format_bytes(most_points / 8)),
                "Shorten the list with dyadic screen --top", where);
        }
    }
    if (list.candidates.empty()) {
        throw InputError("no line holds a candidate" + (list.problems.empty() ? "" : " (" + list.problems[0] + ")"),
                         "Write one function or S-box on each line", {text.name});
    }
    return list;
}

int inputs_of(const Candidate& candidate) {
    return size_of(candidate).first;
}

void score_candidates(Backend& backend, CandidateList& list, const JobContext& job) {
    const bool are_boxes = std::holds_alternative<SBox>(list.candidates.front().table);
    std::vector<std::string> names;
    list.criteria.clear();
    for (const Criterion& criterion : are_boxes ? sbox_criteria() : function_criteria()) {
        if (criterion.is_usual) {
            list.criteria.push_back(criterion);
            names.emplace_back(criterion.name);
        }
    }
    list.scores = score_candidates(backend, list.candidates, names, Algorithm::automatic, job);
}

std::vector<IntegerVector> score_candidates(Backend& backend, std::span<const Candidate> candidates,
                                            std::span<const std::string> names, Algorithm algorithm,
                                            const JobContext& job) {
    constexpr std::uint64_t batch_points = pow2(20);
    std::vector<IntegerVector> all(names.size());
    for (std::span<const Candidate> rest = candidates; !rest.empty();) {
        const bool are_boxes = std::holds_alternative<SBox>(rest.front().table);
        const auto size = size_of(rest.front());
        std::size_t count = 1;
        while (count < rest.size() && count < batch_points >> size.first && size_of(rest[count]) == size) {
            ++count;
        }
        const auto batch = rest.first(count);
        const std::vector<IntegerVector> scores =
            are_boxes ? score_sboxes(backend, tables_of<SBox>(batch), names, algorithm, job.unwatched())
                      : score_functions(backend, tables_of<TruthTable>(batch), names, algorithm, job.unwatched());
        for (std::size_t k = 0; k < names.size(); ++k) {
            all[k].insert(all[k].end(), scores[k].begin(), scores[k].end());
        }
        rest = rest.subspan(count);
        job.report(1 - static_cast<double>(rest.size()) / static_cast<double>(candidates.size()));
    }
    return all;
}

Recipe recipe_of(const Candidate& candidate, std::string name) {
    if (const auto* table = std::get_if<TruthTable>(&candidate.table)) {
        return recipe_of(make_function(*table), std::move(name));
    }
    const SBox& box = std::get<SBox>(candidate.table);
    return {std::move(name),
            std::make_shared<const std::string>(fmt::format("{}", fmt::join(box.entries, ", "))),
            {.format = Format::table, .output_bits = box.outputs, .numbers_as = NumbersAs::table, .radix = 10}};
}

} // namespace dyadic
