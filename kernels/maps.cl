// Kernels with one result for each thread.

#if ELEMENT == 0
/// One more than the most variables in the index of a set bit of each word; 0 for an empty word.
KERNEL(word_degrees)(WORK, BUFFER(const u64, words), BUFFER(int, target), u64 word_bits) {
    FOR_EACH_THREAD (i) {
        // Entry k marks the places in a word whose index has at least k ones.
        u64 places[7] = {~(u64)0, 0, 0, 0, 0, 0, 0};
#pragma unroll
        for (int v = 0; v < 6; ++v) {
#pragma unroll
            for (int k = 6; k > 0; --k) {
                places[k] |= places[k - 1] & variable_mask(v);
            }
        }
        const u64 word = words[words_offset + i];
        int degree = word == 0 ? 0 : ONES(i & (POW2(word_bits) - 1));
#pragma unroll
        for (int k = 0; k <= 6; ++k) {
            degree += (word & places[k]) != 0;
        }
        target[target_offset + i] = degree;
    }
}
#else
KERNEL(multiply)(WORK, BUFFER(const T, left), BUFFER(const T, right), BUFFER(T, target)) {
    FOR_EACH_THREAD (i) {
        target[target_offset + i] = left[left_offset + i] * right[right_offset + i];
    }
}

/// Divides by 2^exponent. An integer source has `source_bytes` to an element.
KERNEL(rescale)(WORK, BUFFER(const T, source), BUFFER(T, target), u64 source_bytes, u64 exponent) {
    FOR_EACH_THREAD (i) {
        const u64 from = source_offset + i;
#if ELEMENT == 3
        target[target_offset + i] = ldexp(source[from], -(int)exponent);
#else
        const i64 value = source_bytes == 4 ? ((GLOBAL const int*)source)[from] : ((GLOBAL const i64*)source)[from];
        target[target_offset + i] = (T)(value >> exponent);
#endif
    }
}

// The enumerators of Order on the host.
#define PALEY 1
#define SEQUENCY 2
#define BY_DEGREE 3

/// Bit by bit, which the gather's wait for memory hides. Oclgrind lacks the intrinsics that faster forms compile to.
DEVICE u64 reversed(u64 value, int width) {
    u64 result = 0;
    for (int bit = 0; bit < width; ++bit) {
        result |= ((value >> bit) & 1) << (width - 1 - bit);
    }
    return result;
}

/// `pascal` holds n choose k at 64 n + k.
DEVICE u64 mask_by_degree(GLOBAL const u64* pascal, int variables, u64 rank) {
    int ones = 0;
    for (; rank >= pascal[64 * variables + ones]; ++ones) {
        rank -= pascal[64 * variables + ones];
    }
    u64 mask = 0;
    for (int bit = variables - 1; ones > 0; --bit) {
        if (rank >= pascal[64 * bit + ones]) {
            rank -= pascal[64 * bit + ones--];
            mask |= POW2(bit);
        }
    }
    return mask;
}

KERNEL(reorder)
(WORK, BUFFER(const T, source), BUFFER(T, target), BUFFER(const u64, pascal), u64 order, u64 variables, u64 first) {
    FOR_EACH_THREAD (i) {
        u64 index = first + i;
        if (order == BY_DEGREE) {
            index = mask_by_degree(pascal + pascal_offset, (int)variables, index);
        } else if (order == PALEY || order == SEQUENCY) {
            index = reversed(order == PALEY ? index : index ^ (index >> 1), (int)variables);
        }
        target[target_offset + i] = source[source_offset + index];
    }
}

KERNEL(gather)
(WORK, BUFFER(const u64, words), BUFFER(const T, source), BUFFER(const u64, points), BUFFER(T, target), u64 reading) {
    FOR_EACH_THREAD (i) {
        target[target_offset + i] =
            source_value((int)reading, words + words_offset, source + source_offset, 6, points[points_offset + i]);
    }
}
#endif
