// Each kernel reduces `count` segments. A team of 2^team_bits neighbouring threads shares a segment, so that short
// segments fill a group as well as long ones do, and the team's first thread writes the result.

#if ELEMENT != 0
DEVICE u64 team_segment(u64 group, u64 team_bits) {
    return (group << (GROUP_BITS - team_bits)) + (THREAD >> team_bits);
}

DEVICE int team_member(u64 team_bits) {
    return THREAD & ((1 << team_bits) - 1);
}

KERNEL(extremes)
(WORK, BUFFER(const u64, words), BUFFER(const T, source), BUFFER(T, target), u64 reading, u64 first, u64 length,
 u64 count, u64 team_bits) {
    SHARED T least[GROUP_SIZE];
    SHARED T greatest[GROUP_SIZE];
    const int member = team_member(team_bits);
    FOR_EACH_GROUP (group) {
        const u64 segment = team_segment(group, team_bits);
        T low = 0;
        T high = 0;
        for (u64 i = member; segment < count && i < length; i += POW2(team_bits)) {
            const T value = source_value((int)reading, words + words_offset, source + source_offset, 6,
                                         first + segment * length + i);
            low = i == member || value < low ? value : low;
            high = i == member || value > high ? value : high;
        }
        least[THREAD] = low;
        greatest[THREAD] = high;
        for (int span = (1 << team_bits) / 2; span > 0; span /= 2) {
            BARRIER();
            if (member < span) {
                least[THREAD] = low = least[THREAD + span] < low ? least[THREAD + span] : low;
                greatest[THREAD] = high = greatest[THREAD + span] > high ? greatest[THREAD + span] : high;
            }
        }
        if (member == 0 && segment < count) {
            target[target_offset + 2 * segment] = low;
            target[target_offset + 2 * segment + 1] = high;
        }
        BARRIER();
    }
}

/// Segment s sums 2^length_bits terms. With `signed_terms`, it is piece s mod 2^piece_bits of one shared vector, with
/// the signs of point s / 2^piece_bits; without, the segments simply follow one another.
KERNEL(sums)
(WORK, BUFFER(const T, source), BUFFER(const u64, points), BUFFER(T, target), u64 signed_terms, u64 piece_bits,
 u64 length_bits, u64 count, u64 team_bits) {
    SHARED T partial[GROUP_SIZE];
    const int member = team_member(team_bits);
    FOR_EACH_GROUP (group) {
        const u64 segment = team_segment(group, team_bits);
        const u64 start = (signed_terms ? segment & (POW2(piece_bits) - 1) : segment) << length_bits;
        const u64 point = signed_terms && segment < count ? points[points_offset + (segment >> piece_bits)] : 0;
        T sum = 0;
        for (u64 a = start + member; segment < count && a < start + POW2(length_bits); a += POW2(team_bits)) {
            sum += ONES(a & point) & 1 ? -source[source_offset + a] : source[source_offset + a];
        }
        partial[THREAD] = sum;
        for (int span = (1 << team_bits) / 2; span > 0; span /= 2) {
            BARRIER();
            if (member < span) {
                partial[THREAD] = sum += partial[THREAD + span];
            }
        }
        if (member == 0 && segment < count) {
            target[target_offset + segment] = sum;
        }
        BARRIER();
    }
}
#endif

#if ELEMENT == 1 || ELEMENT == 2
DEVICE bool is_higher(T value, u64 index, T best, u64 best_index) {
    const T magnitude = (T)MAGNITUDE(value);
    const T best_magnitude = (T)MAGNITUDE(best);
    return magnitude > best_magnitude || (magnitude == best_magnitude && index < best_index);
}

/// The first value of the largest magnitude, with its index in the batch. With `indexed`, the source is the result of
/// an earlier round, and `indices` holds its indices.
KERNEL(peaks)
(WORK, BUFFER(const T, source), BUFFER(const u64, indices), BUFFER(T, peak_values), BUFFER(u64, peak_indices),
 u64 indexed, u64 length_bits, u64 count, u64 team_bits) {
    SHARED T values[GROUP_SIZE];
    SHARED u64 places[GROUP_SIZE];
    const int member = team_member(team_bits);
    FOR_EACH_GROUP (group) {
        const u64 segment = team_segment(group, team_bits);
        const u64 start = segment << length_bits;
        T best = 0;
        u64 place = start + member;
        for (u64 i = place; segment < count && i < start + POW2(length_bits); i += POW2(team_bits)) {
            const T value = source[source_offset + i];
            if (is_higher(value, i, best, place)) {
                best = value;
                place = i;
            }
        }
        values[THREAD] = best;
        places[THREAD] = place;
        for (int span = (1 << team_bits) / 2; span > 0; span /= 2) {
            BARRIER();
            if (member < span && is_higher(values[THREAD + span], places[THREAD + span], best, place)) {
                values[THREAD] = best = values[THREAD + span];
                places[THREAD] = place = places[THREAD + span];
            }
        }
        if (member == 0 && segment < count) {
            peak_values[peak_values_offset + segment] = best;
            peak_indices[peak_indices_offset + segment] = indexed ? indices[indices_offset + place] : place;
        }
        BARRIER();
    }
}
#endif
