// The fast Walsh, arithmetic and Reed-Muller pass: up to 13 stages for one read and one write of device memory.
//
// A group takes a tile of 8 * GROUP_SIZE packs of 16 bytes, and each thread holds 8 of them in registers. They differ
// in three adjacent bits of the pack's index, the window, so those three stages need no other thread. Between windows
// the group exchanges its packs through shared memory.
//
// A tile is a matrix: the low `column_bits` of an element's index are adjacent in memory, and the rest count rows
// that lie 2^row_shift apart.

#if ELEMENT == 1
#define LANE_BITS 2
#else
#define LANE_BITS 1
#endif
#define LANES (1 << LANE_BITS)
#define WINDOW_BITS 3
#define HELD (1 << WINDOW_BITS)
#define TILE_BITS (GROUP_BITS + WINDOW_BITS + LANE_BITS)

typedef struct __attribute__((aligned(16))) {
    T lane[LANES];
} Pack;

DEVICE Pack packed(const T* v) {
    Pack pack;
#pragma unroll
    for (int l = 0; l < LANES; ++l) {
        pack.lane[l] = v[l];
    }
    return pack;
}

DEVICE void unpack(Pack pack, T* v) {
#pragma unroll
    for (int l = 0; l < LANES; ++l) {
        v[l] = pack.lane[l];
    }
}

/// The index in the tile of this thread's pack k.
DEVICE int pack_index(int window, int k) {
    return ((THREAD >> window) << (window + WINDOW_BITS)) | (k << window) | (THREAD & ((1 << window) - 1));
}

/// Spreads eight neighbouring threads over all banks, whichever the window.
DEVICE int bank_swizzle(int index) {
    return index ^ ((index >> 3) & 7);
}

DEVICE u64 element_offset(int window, int k, int column_bits, int row_shift) {
    const int index = pack_index(window, k) << LANE_BITS;
    return ((u64)(index >> column_bits) << row_shift) | (u64)(index & ((1 << column_bits) - 1));
}

/// The stages that `stages` marks, among the bits of a register's index: first the lanes, then the window.
DEVICE void register_stages(int kind, int stages, T* v) {
#pragma unroll
    for (int bit = 0; bit < LANE_BITS + WINDOW_BITS; ++bit) {
        if ((stages >> bit) & 1) {
#pragma unroll
            for (int i = 0; i < HELD * LANES; ++i) {
                if (((i >> bit) & 1) == 0) {
                    butterfly(kind, &v[i], &v[i | (1 << bit)]);
                }
            }
        }
    }
}

/// Runs those of the stages in `todo` that the registers allow, and returns the rest.
DEVICE int run_window(int kind, int todo, int window, T* v) {
    const int lanes = (1 << LANE_BITS) - 1;
    const int packs = (HELD - 1) << LANE_BITS;
    const int stages = (todo & lanes) | ((todo >> window) & packs);
    // With a constant kind in each branch, the unrolled butterflies hold no test.
    if (ELEMENT == 0 || kind == WALSH) {
        register_stages(WALSH, stages, v);
    } else if (kind == DIFFERENCE) {
        register_stages(DIFFERENCE, stages, v);
    } else {
        register_stages(SUM, stages, v);
    }
    return todo & ~lanes & ~(packs << window);
}

/// A thread writes only where it has last read, so one barrier is enough.
DEVICE void exchange(IN_SHARED Pack* tile, int from, int to, T* v) {
#pragma unroll
    for (int k = 0; k < HELD; ++k) {
        tile[bank_swizzle(pack_index(from, k))] = packed(v + k * LANES);
    }
    BARRIER();
#pragma unroll
    for (int k = 0; k < HELD; ++k) {
        unpack(tile[bank_swizzle(pack_index(to, k))], v + k * LANES);
    }
}

/// Runs the stages that `stage_mask` marks among the bits of an element's index in the tile. `windows` lists the
/// windows to visit, four bits each and the first lowest. For packed words, `variables` counts the stages within a
/// word to run first.
KERNEL(tile_pass)
(WORK, BUFFER(const u64, words), BUFFER(const T, source), BUFFER(T, target), u64 count, u64 reading, u64 variables,
 u64 kind, u64 stage_mask, u64 windows, u64 exchanges, u64 column_bits, u64 row_shift) {
    SHARED Pack tile[HELD * GROUP_SIZE];
    const bool aligned = ((reading == NUMBERS ? source_offset : 0) | target_offset) % LANES == 0;
    const int columns = (int)column_bits;
    const int rows = (int)row_shift;
    FOR_EACH_GROUP (number) {
        const u64 strip = number & (POW2(rows - columns) - 1);
        const u64 base = ((number - strip) << TILE_BITS) | (strip << columns);
        // Otherwise the tile is loaded and stored one element at a time.
        const bool whole = aligned && (number + 1) << TILE_BITS <= count;
        int window = (int)(windows & 15);
        T v[HELD * LANES];
        if (whole && reading == NUMBERS) { // a branch of its own keeps all eight loads in flight together
#pragma unroll
            for (int k = 0; k < HELD; ++k) {
                unpack(*(GLOBAL const Pack*)(source + source_offset + base + element_offset(window, k, columns, rows)),
                       v + k * LANES);
            }
        } else if (ELEMENT != 0 && whole && variables >= LANE_BITS) {
#pragma unroll
            for (int k = 0; k < HELD; ++k) {
                const u64 i = base + element_offset(window, k, columns, rows);
                const unsigned bits = bits_from(words + words_offset, (int)variables, i);
#pragma unroll
                for (int l = 0; l < LANES; ++l) {
                    v[k * LANES + l] = encoded((int)reading, bits >> l);
                }
            }
        } else {
#pragma unroll
            for (int r = 0; r < HELD * LANES; ++r) {
                const u64 i = base + element_offset(window, r / LANES, columns, rows) + r % LANES;
                v[r] = i < count
                           ? source_value((int)reading, words + words_offset, source + source_offset, (int)variables, i)
                           : 0;
            }
        }
#if ELEMENT == 0
#pragma unroll
        for (int i = 0; i < HELD * LANES; ++i) {
            v[i] = word_stages(v[i], (int)variables);
        }
#endif
        int todo = run_window((int)kind, (int)stage_mask, window, v);
        for (int step = 1; step <= (int)exchanges; ++step) {
            const int next = (int)((windows >> (4 * step)) & 15);
            exchange(tile, window, next, v);
            window = next;
            todo = run_window((int)kind, todo, window, v);
        }
        if (whole) {
#pragma unroll
            for (int k = 0; k < HELD; ++k) {
                *(GLOBAL Pack*)(target + target_offset + base + element_offset(window, k, columns, rows)) =
                    packed(v + k * LANES);
            }
        } else {
#pragma unroll
            for (int r = 0; r < HELD * LANES; ++r) {
                const u64 i = base + element_offset(window, r / LANES, columns, rows) + r % LANES;
                if (i < count) {
                    target[target_offset + i] = v[r];
                }
            }
        }
        BARRIER();
    }
}
