// The fast Haar pass: a group takes 2^HAAR_BITS values through up to that many levels in shared memory.
//
// The values are a batch of vectors of 2^size_bits each. After `level` levels a vector has 2^(size_bits - level) sums,
// and the details of that level start at the same index of its spectrum.

#if ELEMENT != 0
#define HAAR_BITS (GROUP_BITS + 4)

/// Odd levels keep their sums at the front of the shared array, and even levels behind them.
DEVICE int sums_of_level(int level) {
    return (level & 1) ? 0 : 1 << (HAAR_BITS - 1);
}

/// Where the detail with the batch-wide number `pair` lies, in spectra of 2^variables values.
DEVICE u64 detail_index(u64 pair, int bits, int variables) {
    return ((pair >> bits) << variables) | POW2(bits) | (pair & (POW2(bits) - 1));
}

/// The sums that remain go to `coarse`, 2^coarse_shift apart.
KERNEL(haar_pass)
(WORK, BUFFER(const u64, words), BUFFER(const T, source), BUFFER(T, spectra), BUFFER(T, coarse), u64 count, u64 reading,
 u64 variables, u64 size_bits, u64 levels, u64 coarse_shift) {
    SHARED T sums[3 << (HAAR_BITS - 2)];
    FOR_EACH_GROUP (number) {
        for (int level = 1; level <= (int)levels; ++level) {
            const int pairs = 1 << (HAAR_BITS - level);
            for (int i = THREAD; i < pairs && number * pairs + i < count >> level; i += GROUP_SIZE) {
                const u64 pair = number * pairs + i;
                T a;
                T b;
                if (level == 1) {
                    a = source_value((int)reading, words + words_offset, source + source_offset, (int)variables,
                                     2 * pair);
                    b = source_value((int)reading, words + words_offset, source + source_offset, (int)variables,
                                     2 * pair + 1);
                } else {
                    a = sums[sums_of_level(level - 1) + 2 * i];
                    b = sums[sums_of_level(level - 1) + 2 * i + 1];
                }
                spectra[spectra_offset + detail_index(pair, (int)size_bits - level, (int)variables)] = a - b;
                if (level == (int)levels) {
                    coarse[coarse_offset + (pair << coarse_shift)] = a + b;
                } else {
                    sums[sums_of_level(level) + i] = a + b;
                }
            }
            BARRIER();
        }
    }
}

/// The same steps backwards, with the details of a level of 2^bits of them multiplied by 2^bits.
KERNEL(inverse_haar_pass)
(WORK, BUFFER(const T, spectra), BUFFER(const T, coarse), BUFFER(T, target), u64 count, u64 variables, u64 size_bits,
 u64 levels, u64 coarse_shift) {
    SHARED T sums[3 << (HAAR_BITS - 2)];
    FOR_EACH_GROUP (number) {
        for (int level = (int)levels; level >= 1; --level) {
            const int pairs = 1 << (HAAR_BITS - level);
            const int bits = (int)size_bits - level;
            for (int i = THREAD; i < pairs && number * pairs + i < count >> level; i += GROUP_SIZE) {
                const u64 pair = number * pairs + i;
                const T sum = level == (int)levels ? coarse[coarse_offset + (pair << coarse_shift)]
                                                   : sums[sums_of_level(level) + i];
                const T detail = (T)POW2(bits) * spectra[spectra_offset + detail_index(pair, bits, (int)variables)];
                if (level == 1) {
                    target[target_offset + 2 * pair] = sum + detail;
                    target[target_offset + 2 * pair + 1] = sum - detail;
                } else {
                    sums[sums_of_level(level - 1) + 2 * i] = sum + detail;
                    sums[sums_of_level(level - 1) + 2 * i + 1] = sum - detail;
                }
            }
            BARRIER();
        }
    }
}
#endif
