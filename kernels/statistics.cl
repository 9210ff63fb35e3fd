// The distribution of a vector of integers: by value, and by the weight of the index.

#if ELEMENT == 1 || ELEMENT == 2
/// Each bin takes 2^shift values, from `least` up. `counts` starts as zeros.
KERNEL(histogram)(WORK, BUFFER(const T, source), BUFFER(unsigned, counts), u64 least, u64 shift) {
    FOR_EACH_THREAD (i) {
        COUNT(counts + counts_offset + ((u64)(source[source_offset + i] - (i64)least) >> shift));
    }
}

/// WeightClass on the host.
typedef struct {
    u64 squares_low;
    u64 squares_high;
    u64 magnitudes;
    u64 nonzero;
    u64 peak_index;
    i64 peak_value;
} Class;

DEVICE Class merged(Class a, Class b) {
    a.squares_low += b.squares_low;
    a.squares_high += b.squares_high + (a.squares_low < b.squares_low);
    a.magnitudes += b.magnitudes;
    a.nonzero += b.nonzero;
    if (is_higher((T)b.peak_value, b.peak_index, (T)a.peak_value, a.peak_index)) {
        a.peak_index = b.peak_index;
        a.peak_value = b.peak_value;
    }
    return a;
}

/// Segment s is the indices of weight s mod (piece_bits + 1) in piece s / (piece_bits + 1). A thread fixes the low
/// bits of the index, and walks through the high parts that have the rest of the weight.
KERNEL(weight_classes)(WORK, BUFFER(const T, source), BUFFER(u64, target), u64 piece_bits, u64 count, u64 team_bits) {
    SHARED Class partial[GROUP_SIZE];
    const int member = team_member(team_bits);
    FOR_EACH_GROUP (group) {
        const u64 segment = team_segment(group, team_bits);
        const u64 start = source_offset + (segment / (piece_bits + 1) << piece_bits);
        const int ones = (int)(segment % (piece_bits + 1)) - ONES(member);
        const u64 stop = POW2(piece_bits - team_bits);
        Class sum = {0, 0, 0, 0, 0, 0};
        for (u64 high = segment < count && ones >= 0 ? POW2(ones) - 1 : stop; high < stop;) {
            const u64 index = (high << team_bits) | member;
            const i64 value = source[start + index];
            const u64 size = (u64)MAGNITUDE(value);
            const Class one = {size * size, HIGH_PRODUCT(size, size), size, size != 0, index, value};
            sum = merged(sum, one);
            const u64 lowest = high & (0 - high); // the next number of the same weight
            high = high == 0 ? stop : (high + lowest) | ((high ^ (high + lowest)) >> (65 - LEADING_ZEROS(lowest)));
        }
        partial[THREAD] = sum;
        for (int span = (1 << team_bits) / 2; span > 0; span /= 2) {
            BARRIER();
            if (member < span) {
                partial[THREAD] = sum = merged(sum, partial[THREAD + span]);
            }
        }
        if (member == 0 && segment < count) {
            *(GLOBAL Class*)(target + target_offset + 6 * segment) = sum;
        }
        BARRIER();
    }
}
#endif
