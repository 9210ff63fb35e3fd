#pragma once

// How the stages of a Kronecker transform divide into passes of kernels/tile_pass.cl.

#include "engine/compute/buffer.h"

#include <vector>

namespace dyadic::gpu {

struct TilePass {
    int column_bits = 0;
    int row_shift = 0;
    /// The stages, as bits of an element's index in the tile.
    std::uint64_t stage_mask = 0;
    std::vector<int> windows;
};

/// A tile is eight packs of 16 bytes for each thread.
[[nodiscard]] constexpr int tile_bits(ElementType type, int group_bits) {
    return group_bits + 3 + (type == ElementType::int32 ? 2 : 1);
}

/// At least one pass, and as few as the tile and `most_stages` (0: no cap) allow.
[[nodiscard]] std::vector<TilePass> plan_tile_passes(int variables, ElementType type, int group_bits, bool from_bits,
                                                     int most_stages = 0);

} // namespace dyadic::gpu
