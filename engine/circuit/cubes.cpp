#include "engine/circuit/cubes.h"

#include "engine/core/parallel.h"

#include <algorithm>
#include <bit>

namespace dyadic {
namespace {

/// The cube's points within a word.
std::uint64_t word_pattern(const Cube& cube) {
    std::uint64_t pattern = ~std::uint64_t{0};
    for (int v = 0; v < word_variables; ++v) {
        if ((cube.care & pow2(v)) != 0) {
            pattern &= (cube.value & pow2(v)) != 0 ? variable_masks[v] : ~variable_masks[v];
        }
    }
    return pattern;
}

/// Paints a block of `count` words that the cube touches. Its lowest free variables give runs of adjacent words.
template <class Combine>
void paint(const Cube& cube, std::uint64_t* words, std::uint64_t count, Combine combine) {
    const std::uint64_t pattern = word_pattern(cube);
    const std::uint64_t free = ~(cube.care / 64) & (count - 1);
    const std::uint64_t run = pow2(std::countr_one(free));
    const std::uint64_t starts = free & ~(run - 1);
    std::uint64_t* first = words + ((cube.value / 64) & (count - 1));
    std::uint64_t start = 0;
    do {
        for (std::uint64_t i = start; i < start + run; ++i) {
            first[i] = combine(first[i], pattern);
        }
        start = (start - starts) & starts; // the next subset of `starts`
    } while (start != 0);
}

} // namespace

TruthTable paint_cubes(std::span<const Cube> cubes, int variables, CubeSum sum, const JobContext& job) {
    // A block fits the first-level cache, unless that makes too many: each block looks at every cube.
    constexpr int cached_variables = 18;
    constexpr int most_block_bits = 8;
    TruthTable table(variables);
    const int inner = std::min(variables, std::max(cached_variables, variables - most_block_bits));
    parallel_tasks(job, pow2(variables - inner), [&](std::uint64_t block, int) {
        const std::uint64_t count = table_words(inner);
        std::uint64_t* words = &table.words()[block * count];
        for (const Cube& cube : cubes) {
            if ((block & (cube.care >> inner)) != cube.value >> inner) {
                continue;
            }
            job.check();
            if (sum == CubeSum::inclusive) {
                paint(cube, words, count, std::bit_or());
            } else {
                paint(cube, words, count, std::bit_xor());
            }
        }
    });
    table.trim();
    return table;
}

} // namespace dyadic
