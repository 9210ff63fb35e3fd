#pragma once

namespace dyadic::cpu {

/// Sizes, as powers of two, at which the CPU backend changes its method. Tests lower them, so that small functions
/// take the paths of large ones.
struct Tuning {
    /// From bits: the most variables that one thread transforms in one piece.
    int whole_variables = 18;
    /// From bits: the least and the most top stages that the first of two passes takes.
    int least_top_stages = 7;
    int most_top_stages = 8;
    /// From bits: the row length that the second pass aims for; int32 rows of it fill half a second-level cache.
    int row_variables = 16;
    /// From vectors: the least and the most bytes of a row in the first pass.
    int least_row_bytes = 18;
    int most_row_bytes = 21;
    /// From vectors: the bytes of a tile of columns, and the most stages of a pass over such tiles.
    int tile_bytes = 18;
    int tile_stages = 7;
    /// Results of this many bytes outgrow the last cache, and are written past it.
    int streaming_bytes = 25;
    /// The values in a block of the Haar transform.
    int haar_block = 12;
    /// The values in a task of a simple pass: enough to hide the cost of handing it out.
    int grain = 16;
};

} // namespace dyadic::cpu
