// Slices of a Walsh spectrum, stages with any 2 by 2 kernel, and the conversions round a product of matrices.

/// The factors are integers, or for reals the bit patterns of doubles.
KERNEL(stage)(WORK, BUFFER(T, data), u64 stage, u64 a, u64 b, u64 c, u64 d) {
    FOR_EACH_THREAD (i) {
        GLOBAL T* low = data + data_offset + 2 * i - (i & (POW2(stage) - 1));
        GLOBAL T* high = low + POW2(stage);
        const T x = *low;
        const T y = *high;
#if ELEMENT == 0
        *high = x ^ y;
#elif ELEMENT == 3
        *low = REAL_OF_BITS(a) * x + REAL_OF_BITS(b) * y;
        *high = REAL_OF_BITS(c) * x + REAL_OF_BITS(d) * y;
#else
        *low = (T)a * x + (T)b * y;
        *high = (T)c * x + (T)d * y;
#endif
    }
}

#if ELEMENT == 1 || ELEMENT == 2

/// A thread counts the ones at four points, in the 16-bit lanes of one word.
KERNEL(fold)(WORK, BUFFER(const u64, words), BUFFER(T, target), u64 variables, u64 blocks, u64 mask, u64 first) {
    FOR_EACH_THREAD (i) {
        u64 counts = 0;
        for (u64 block = 0; block < blocks; ++block) {
            const unsigned bits = bits_from(words + words_offset, 6, (block << variables) + first + 4 * i);
            const u64 four = (ONES(block & mask) % 2 == 0 ? bits : ~bits) & 15;
            counts += (four * (1 + POW2(15) + POW2(30) + POW2(45))) & (1 + POW2(16) + POW2(32) + POW2(48));
        }
#pragma unroll
        for (int k = 0; k < 4; ++k) {
            target[target_offset + 4 * i + k] = (T)blocks - 2 * (T)((counts >> (16 * k)) & 0xffff);
        }
    }
}

#elif ELEMENT == 3

KERNEL(from_integers)(WORK, BUFFER(const int, source), BUFFER(T, target), u64 source_bytes) {
    FOR_EACH_THREAD (i) {
        const u64 from = source_offset + i;
        target[target_offset + i] = (T)(source_bytes == 4 ? source[from] : ((GLOBAL const i64*)source)[from]);
    }
}

KERNEL(to_integers)(WORK, BUFFER(const T, source), BUFFER(int, target), u64 target_bytes) {
    FOR_EACH_THREAD (i) {
        const i64 value = (i64)source[source_offset + i];
        if (target_bytes == 4) {
            target[target_offset + i] = (int)value;
        } else {
            ((GLOBAL i64*)target)[target_offset + i] = value;
        }
    }
}

/// A thread packs the parities of the `run` values of one word.
KERNEL(to_bits)(WORK, BUFFER(const T, source), BUFFER(u64, target), u64 run) {
    FOR_EACH_THREAD (i) {
        u64 word = 0;
        for (u64 place = 0; place < run; ++place) {
            word |= ((u64)(i64)source[source_offset + i * run + place] & 1) << place;
        }
        target[target_offset + i] = word;
    }
}

#endif
