// Each function is a Taylor series in doubles, on a range small enough to be right to a float's
// last place. They use only + - * / and exact operations, which IEEE 754 fixes to the bit.
#include <koma/math.h>

#include <float.h>

_Static_assert(FLT_EVAL_METHOD == 0, "arithmetic must round to its type: on x86, use SSE2");

static const double pi = 3.14159265358979323846, ln2 = 0.69314718055994530942;

static double nearest_whole(double x) { return floor(x + 0.5); }

// The sine of `angle` plus so many quarter turns.
static float sine(float angle, int quarters) {
    if (!isfinite(angle)) return NAN;
    // Pi/2 in two parts. The first has few enough bits that its multiples are exact.
    double reduced = fabsf(angle) < 1e6f ? angle : fmod(angle, 2 * pi);
    double turns = nearest_whole(reduced * (2 / pi));
    double x = reduced - turns * 1.57079632673412561417 - turns * 6.07710050650619224932e-11;
    double xx = x * x, value;
    quarters += (int)turns;
    if (quarters & 1)
        value =
            1 + xx * (-1. / 2 +
                      xx * (1. / 24 + xx * (-1. / 720 + xx * (1. / 40320 + xx * (-1. / 3628800)))));
    else
        value = x * (1 + xx * (-1. / 6 + xx * (1. / 120 + xx * (-1. / 5040 + xx * (1. / 362880)))));
    return (float)(quarters & 2 ? -value : value);
}

float koma_sin(float angle) { return sine(angle, 0); }
float koma_cos(float angle) { return sine(angle, 1); }

// x + x*step/3 + x*step^2/5 + ...: atan x where step is -x*x, and atanh x where it is x*x.
static double odd_series(double x, double step) {
    static const double inverses[] = {1. / 19, 1. / 17, 1. / 15, 1. / 13, 1. / 11,
                                      1. / 9,  1. / 7,  1. / 5,  1. / 3,  1};
    double sum = 0;
    for (size_t i = 0; i < KOMA_COUNT(inverses); i++) sum = sum * step + inverses[i];
    return x * sum;
}

float koma_atan2(float y, float x) {
    if (isnan(x) || isnan(y)) return NAN;
    double across = fabsf(x), down = fabsf(y);
    if (across == 0 && down == 0) return 0;
    double slope = across == down ? 1 : across > down ? down / across : across / down;
    double angle = 0;
    if (slope > 0.41421356237309503) { // tan(pi/8)
        angle = pi / 4;
        slope = (slope - 1) / (slope + 1);
    }
    angle += odd_series(slope, -slope * slope);
    if (down > across) angle = pi / 2 - angle;
    if (x < 0) angle = pi - angle;
    return (float)(y < 0 ? -angle : angle);
}

static float power_of_two(double exponent) {
    if (isnan(exponent)) return NAN;
    if (exponent >= 128) return INFINITY;
    if (exponent < -151) return 0;
    double whole = nearest_whole(exponent), x = (exponent - whole) * ln2, value = 1;
    for (int n = 9; n; n--) value = 1 + value * x / n;
    return (float)ldexp(value, (int)whole);
}

float koma_exp2(float exponent) { return power_of_two(exponent); }

float koma_pow(float base, float exponent) {
    if (exponent == 0 || base == 1) return 1;
    if (!(base >= 0)) return NAN;
    if (base == 0 || isinf(base))
        return power_of_two((base == 0 ? -INFINITY : INFINITY) * exponent);
    int whole;
    double fraction = frexpf(base, &whole);
    if (fraction < 0.75) {
        fraction *= 2;
        whole--;
    }
    double ratio = (fraction - 1) / (fraction + 1);
    return power_of_two(exponent * (whole + 2 * odd_series(ratio, ratio * ratio) / ln2));
}
