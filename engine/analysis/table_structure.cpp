#include "engine/analysis/table_structure.h"

#include "engine/core/parallel.h"
#include "engine/core/stop_point.h"

#include <bit>
#include <cmath>

namespace dyadic {

std::vector<Edges> count_edges(const TruthTable& table, const JobContext& job) {
    std::vector<Edges> edges(table.variables());
    const auto words = table.words();
    const auto count = [&](std::uint64_t variable, int) {
        const auto v = static_cast<int>(variable);
        Edges found;
        const auto add = [&](std::uint64_t low, std::uint64_t high) {
            found.rising += std::popcount(~low & high);
            found.falling += std::popcount(low & ~high);
        };
        for (std::uint64_t i = 0; i < words.size(); ++i) {
            stop_point(i);
            if (v < word_variables) {
                add(words[i] & ~variable_masks[v], (words[i] & variable_masks[v]) >> (1 << v));
            } else if (const std::uint64_t step = pow2(v - word_variables); (i & step) == 0) {
                add(words[i], words[i + step]);
            }
        }
        edges[v] = found;
    };
    constexpr int worth_threads = 18;
    parallel_tasks(table.variables() < worth_threads ? job.with_threads(1) : job, edges.size(), count);
    return edges;
}

std::vector<double> influences(std::span<const Edges> edges) {
    std::vector<double> result;
    for (const Edges& variable : edges) {
        result.push_back(
            std::ldexp(static_cast<double>(variable.rising + variable.falling), 1 - static_cast<int>(edges.size())));
    }
    return result;
}

bool is_symmetric(const TruthTable& table) {
    // Word i then depends only on the weight of i.
    const int n = table.variables();
    std::vector<std::uint64_t> expected(std::max(0, n - word_variables) + 1);
    for (std::size_t high = 0; high < expected.size(); ++high) {
        for (unsigned place = 0; place < 64 && place < table.size(); ++place) {
            expected[high] |= static_cast<std::uint64_t>(table[pow2(static_cast<int>(high) + std::popcount(place)) - 1])
                              << place;
        }
    }
    for (std::uint64_t i = 0; i < table.words().size(); ++i) {
        stop_point(i);
        if (table.words()[i] != expected[std::popcount(i)]) {
            return false;
        }
    }
    return true;
}

} // namespace dyadic
