#include "engine/backends/gpu/tile_plan.h"

#include "engine/core/bits.h"

#include <algorithm>
#include <bit>

namespace dyadic::gpu {
namespace {

constexpr int window_bits = 3;
/// From this window up, eight neighbouring threads hold 128 adjacent bytes.
constexpr int coalesced_window = 3;
/// A row has at least 2^2 packs: 64 bytes, the most that a GPU's memory moves in one burst.
constexpr int least_row_pack_bits = 2;

/// Windows that cover the marked bits of a pack's index. The last is coalesced for the store, and the first for the
/// load unless that is of packed bits, which the cache serves in any order.
std::vector<int> choose_windows(std::uint64_t todo, int group_bits, bool from_bits) {
    const int highest = static_cast<int>(std::bit_width(todo)) - window_bits;
    const int lowest = std::min(std::countr_zero(todo), group_bits);
    std::vector<int> windows{from_bits ? lowest : std::clamp(highest, coalesced_window, group_bits)};
    while ((todo &= ~((pow2(window_bits) - 1) << windows.back())) != 0) {
        windows.push_back(std::min(std::countr_zero(todo), group_bits));
    }
    if (windows.back() < coalesced_window) {
        windows.push_back(coalesced_window);
    }
    return windows;
}

} // namespace

std::vector<TilePass> plan_tile_passes(int variables, ElementType type, int group_bits, bool from_bits,
                                       int most_stages) {
    const int tile = tile_bits(type, group_bits);
    const int lane_bits = tile - group_bits - window_bits;
    const auto capped = [&](int stages) { return most_stages == 0 ? stages : std::min(stages, most_stages); };
    std::vector<TilePass> passes;
    const auto add_pass = [&](int first, int stages) {
        // Low stages lie within one run of memory. Higher ones become the rows of a tile, and leave it the rest as
        // columns.
        const bool contiguous = first + stages <= tile;
        const int lowest = contiguous ? first : tile - stages;
        const std::uint64_t mask = (pow2(stages) - 1) << lowest;
        passes.push_back({contiguous ? tile : lowest, contiguous ? tile : first, mask,
                          choose_windows(mask >> lane_bits, group_bits, from_bits && first == 0)});
    };
    int done = capped(std::min(variables, tile));
    add_pass(0, done);
    for (auto left = divide_up(variables - done, capped(tile - lane_bits - least_row_pack_bits)); left > 0; --left) {
        const auto stages = static_cast<int>(divide_up(variables - done, left));
        add_pass(done, stages);
        done += stages;
    }
    return passes;
}

} // namespace dyadic::gpu
