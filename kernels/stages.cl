// One launch for each stage, in both geometries: the baselines of the benchmark.

/// Turns a source into numbers. Packed words get their first `variables` stages instead.
KERNEL(load_values)(WORK, BUFFER(const u64, words), BUFFER(const T, source), BUFFER(T, target), u64 reading,
                    u64 variables) {
    FOR_EACH_THREAD (i) {
        const T value = source_value((int)reading, words + words_offset, source + source_offset, (int)variables, i);
#if ELEMENT == 0
        target[target_offset + i] = word_stages(value, (int)variables);
#else
        target[target_offset + i] = value;
#endif
    }
}

/// In place, on values 2^stage apart. Each block has 2^width_bits butterflies: all of them, or for Haar only its first.
KERNEL(cooley_tukey_stage)(WORK, BUFFER(T, data), u64 kind, u64 stage, u64 width_bits) {
    FOR_EACH_THREAD (i) {
        GLOBAL T* low = data + data_offset + (((i >> width_bits) << (stage + 1)) | (i & (POW2(width_bits) - 1)));
        T a = low[0];
        T b = low[POW2(stage)];
        butterfly((int)kind, &a, &b);
        low[0] = a;
        low[POW2(stage)] = b;
    }
}

/// From the neighbours 2q and 2q + 1 to the places q and 2^half_bits + q, in each vector of 2^variables values.
KERNEL(constant_geometry_stage)(WORK, BUFFER(const T, source), BUFFER(T, target), u64 kind, u64 variables,
                                u64 half_bits) {
    FOR_EACH_THREAD (i) {
        const u64 base = (i >> half_bits) << variables;
        const u64 q = i & (POW2(half_bits) - 1);
        T a = source[source_offset + base + 2 * q];
        T b = source[source_offset + base + 2 * q + 1];
        butterfly((int)kind, &a, &b);
        target[target_offset + base + q] = a;
        target[target_offset + base + POW2(half_bits) + q] = b;
    }
}

#if ELEMENT != 0
/// The mirror of a constant-geometry stage, for the inverse Haar transform.
KERNEL(haar_join_stage)(WORK, BUFFER(const T, source), BUFFER(T, target), u64 variables, u64 half_bits) {
    FOR_EACH_THREAD (i) {
        const u64 base = (i >> half_bits) << variables;
        const u64 q = i & (POW2(half_bits) - 1);
        const T sum = source[source_offset + base + q];
        const T detail = (T)POW2(half_bits) * source[source_offset + base + POW2(half_bits) + q];
        target[target_offset + base + 2 * q] = sum + detail;
        target[target_offset + base + 2 * q + 1] = sum - detail;
    }
}

/// Copies the first 2^bits values of each vector.
KERNEL(copy_fronts)(WORK, BUFFER(const T, source), BUFFER(T, target), u64 variables, u64 bits) {
    FOR_EACH_THREAD (i) {
        const u64 place = ((i >> bits) << variables) | (i & (POW2(bits) - 1));
        target[target_offset + place] = source[source_offset + place];
    }
}

/// Moves each Haar detail from the middle of its block to its place by level, or for the inverse back, and scaled.
KERNEL(haar_sort)(WORK, BUFFER(const T, source), BUFFER(T, target), u64 variables, u64 inverse) {
    FOR_EACH_THREAD (i) {
        const u64 k = i & (POW2(variables) - 1);
        const int level = k == 0 ? 0 : 63 - LEADING_ZEROS(k);
        const u64 middle = i - k + (k == 0 ? 0 : (2 * (k - POW2(level)) + 1) << (variables - level - 1));
        if (inverse) {
            target[target_offset + middle] = (T)POW2(level) * source[source_offset + i];
        } else {
            target[target_offset + i] = source[source_offset + middle];
        }
    }
}
#endif
