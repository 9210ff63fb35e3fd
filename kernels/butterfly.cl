// What all transforms share: their 2 by 2 kernels, and packed bits as a source.

// The enumerators of Butterfly on the host.
#define WALSH 0
#define DIFFERENCE 1
#define SUM 2

DEVICE void butterfly(int kind, T* a, T* b) {
#if ELEMENT == 0
    *b ^= *a;
#else
    const T first = *a;
    const T second = *b;
    *a = kind == WALSH ? first + second : first;
    *b = kind == WALSH ? first - second : (kind == DIFFERENCE ? second - first : second + first);
#endif
}

/// The places in a word whose index has bit `variable` set.
DEVICE u64 variable_mask(int variable) {
    return ~(u64)0 / (POW2(1 << variable) + 1) << (1 << variable);
}

/// The Reed-Muller stages of the variables within a word.
DEVICE u64 word_stages(u64 word, int variables) {
#pragma unroll
    for (int v = 0; v < 6; ++v) {
        word ^= v < variables ? (word << (1 << v)) & variable_mask(v) : 0;
    }
    return word;
}

// How a source is read: as numbers, or as packed bits in an encoding.
#define NUMBERS 0
#define PLUS_MINUS 1
#define ZERO_ONE 2

/// The bits from point i of a batch of tables, up to the end of their word. Each table starts a word.
DEVICE unsigned bits_from(GLOBAL const u64* words, int variables, u64 i) {
    const u64 place = variables >= 6 ? i : ((i >> variables) << 6) | (i & (POW2(variables) - 1));
    return ((GLOBAL const unsigned*)words)[place >> 5] >> (place & 31);
}

DEVICE T encoded(int reading, unsigned bits) {
    const int bit = (int)(bits & 1);
    return (T)(reading == PLUS_MINUS ? 1 - 2 * bit : bit);
}

/// Value i of a source, which is `words` or `numbers` as `reading` says.
DEVICE T source_value(int reading, GLOBAL const u64* words, GLOBAL const T* numbers, int variables, u64 i) {
    return reading == NUMBERS ? numbers[i] : encoded(reading, bits_from(words, variables, i));
}
