// The operations of an element-wise expression, as one text for the host and for devices, so that all give the same
// bits. That leaves out exp, log and sin, which each library rounds in its own way.
//
// An overflow, a division by zero or a result that is no finite number gives a fault: the least integer, or NaN. It
// passes through every operation but the branch that a choice does not take, and the host looks for it in the result.

#define INTEGER_FAULT ((i64)POW2(63))

DEVICE i64 unless_faulty(i64 a, i64 b, i64 result) {
    return a == INTEGER_FAULT || b == INTEGER_FAULT ? INTEGER_FAULT : result;
}

DEVICE u64 size_of_integer(i64 a) {
    return a < 0 ? 0 - (u64)a : (u64)a;
}

DEVICE i64 integer_add(i64 a, i64 b) {
    const i64 sum = (i64)((u64)a + (u64)b);
    return unless_faulty(a, b, ((a ^ sum) & (b ^ sum)) < 0 ? INTEGER_FAULT : sum);
}

DEVICE i64 integer_subtract(i64 a, i64 b) {
    return integer_add(a, (i64)(0 - (u64)b));
}

DEVICE i64 integer_multiply(i64 a, i64 b) {
    const u64 size = size_of_integer(a) * size_of_integer(b);
    const bool fits = HIGH_PRODUCT(size_of_integer(a), size_of_integer(b)) == 0 && size < POW2(63);
    return unless_faulty(a, b, fits ? (i64)((u64)a * (u64)b) : INTEGER_FAULT);
}

/// Rounds down, and the remainder has the divisor's sign, as in Python.
DEVICE i64 integer_divide(i64 a, i64 b) {
    if (b == 0 || unless_faulty(a, b, 0) != 0) {
        return INTEGER_FAULT;
    }
    return a / b - (a % b != 0 && (a ^ b) < 0 ? 1 : 0);
}

DEVICE i64 integer_remainder(i64 a, i64 b) {
    if (b == 0 || unless_faulty(a, b, 0) != 0) {
        return INTEGER_FAULT;
    }
    return a % b + (a % b != 0 && (a ^ b) < 0 ? b : 0);
}

DEVICE i64 integer_power(i64 base, i64 exponent) {
    i64 power = unless_faulty(base, exponent, exponent < 0 ? INTEGER_FAULT : 1);
    for (; exponent > 0; exponent /= 2) {
        power = exponent % 2 != 0 ? integer_multiply(power, base) : power;
        base = integer_multiply(base, base);
    }
    return power;
}

DEVICE i64 integer_shift_left(i64 a, i64 b) {
    return b < 0 || b > 62 ? INTEGER_FAULT : integer_multiply(a, (i64)POW2(b));
}

DEVICE i64 integer_shift_right(i64 a, i64 b) {
    return unless_faulty(a, b, b < 0 ? INTEGER_FAULT : a >> (b < 63 ? b : 63));
}

DEVICE i64 integer_and(i64 a, i64 b) {
    return unless_faulty(a, b, a & b);
}

DEVICE i64 integer_or(i64 a, i64 b) {
    return unless_faulty(a, b, a | b);
}

DEVICE i64 integer_xor(i64 a, i64 b) {
    return unless_faulty(a, b, a ^ b);
}

DEVICE i64 integer_less(i64 a, i64 b) {
    return unless_faulty(a, b, a < b ? 1 : 0);
}

DEVICE i64 integer_equal(i64 a, i64 b) {
    return unless_faulty(a, b, a == b ? 1 : 0);
}

/// Of the magnitude.
DEVICE i64 integer_popcount(i64 a) {
    return unless_faulty(a, a, ONES(size_of_integer(a)));
}

DEVICE i64 integer_choose(i64 condition, i64 a, i64 b) {
    return unless_faulty(condition, condition, condition != 0 ? a : b);
}

#if ELEMENT == 3

#define REAL_FAULT REAL_OF_BITS(~(u64)0 >> 1)

DEVICE bool is_sound(double a) {
    return fabs(a) <= 1.7976931348623157e308;
}

/// Adding 0 turns -0 into 0, so that the sign of a zero never shows.
DEVICE double checked(double a) {
    return is_sound(a) ? a + 0.0 : REAL_FAULT;
}

DEVICE double real_add(double a, double b) {
    return checked(a + b);
}

DEVICE double real_subtract(double a, double b) {
    return checked(a - b);
}

DEVICE double real_multiply(double a, double b) {
    return checked(a * b);
}

DEVICE double real_divide(double a, double b) {
    return b == 0 ? REAL_FAULT : checked(a / b);
}

DEVICE double real_power(double base, i64 exponent) {
    double power = is_sound(base) && exponent != INTEGER_FAULT ? 1 : REAL_FAULT;
    for (u64 rest = size_of_integer(exponent); rest > 0; rest /= 2) {
        power = rest % 2 != 0 ? power * base : power;
        base *= base;
    }
    return exponent < 0 ? real_divide(1, power) : checked(power);
}

DEVICE double real_root(double a) {
    return checked(sqrt(a));
}

DEVICE i64 real_less(double a, double b) {
    return is_sound(a) && is_sound(b) ? (i64)(a < b) : INTEGER_FAULT;
}

DEVICE i64 real_equal(double a, double b) {
    return is_sound(a) && is_sound(b) ? (i64)(a == b) : INTEGER_FAULT;
}

DEVICE double real_choose(i64 condition, double a, double b) {
    return condition == INTEGER_FAULT ? REAL_FAULT : (condition != 0 ? a : b);
}

DEVICE double real_of_integer(i64 a) {
    return a == INTEGER_FAULT ? REAL_FAULT : (double)a;
}

DEVICE i64 real_floor(double a) {
    return fabs(a) < 9223372036854775808.0 ? (i64)floor(a) : INTEGER_FAULT;
}

/// Halves go to the even neighbour.
DEVICE i64 real_round(double a) {
    return real_floor(rint(a));
}

/// A fault becomes minus infinity, which the least value of the result then shows.
DEVICE double real_result(double a) {
    return is_sound(a) ? a : REAL_OF_BITS(~(u64)0 << 52);
}

#endif

/// Truth values are stored as int32, with -1 for a fault.
DEVICE i64 boolean_result(i64 a) {
    return a == INTEGER_FAULT ? -1 : a;
}
