// Exact arithmetic on rates. Products are split so that each fits in 64 bits, the widest type that
// every target has.
#include <koma/clock.h>

#define HIGHEST_HZ 1e6
#define LOWEST_HZ 1e-9
// Far above a double's rounding, and 30 microseconds in a year.
#define TOLERANCE 1e-12

// Walks the continued fraction of `hz`, whose steps are its simplest good approximations.
bool koma_rate_from_hz(double hz, koma_rate *rate) {
    if (!(hz == 0 || (hz >= LOWEST_HZ && hz <= HIGHEST_HZ))) return false;
    koma_rate before = {0, 1}, best = {1, 0};
    for (double rest = hz; rest <= UINT32_MAX;) {
        uint64_t whole = (uint32_t)rest;
        uint64_t count = whole * best.count + before.count;
        uint64_t seconds = whole * best.seconds + before.seconds;
        if (count > UINT32_MAX || seconds > UINT32_MAX) break;
        before = best;
        best = (koma_rate){(uint32_t)count, (uint32_t)seconds};
        double error = koma_rate_hz(best) - hz, fraction = rest - (uint32_t)rest;
        if (fraction == 0 || (error <= hz * TOLERANCE && -error <= hz * TOLERANCE)) break;
        rest = 1 / fraction;
    }
    *rate = best;
    return true;
}

double koma_rate_hz(koma_rate rate) { return rate.count ? (double)rate.count / rate.seconds : 0; }

typedef struct {
    int64_t quotient;
    uint64_t remainder;
} division;

static division divide_down(int64_t value, int64_t divisor) {
    int64_t quotient = value / divisor, remainder = value % divisor;
    if (remainder < 0) return (division){quotient - 1, (uint64_t)(remainder + divisor)};
    return (division){quotient, (uint64_t)remainder};
}

// Rounds up, which makes koma_rate_count its exact inverse.
int64_t koma_rate_time_ns(koma_rate rate, int64_t n) {
    if (rate.count == 0) return 0;
    division cycles = divide_down(n, rate.count);
    uint64_t rest = cycles.remainder * rate.seconds;
    int64_t seconds = cycles.quotient * rate.seconds + (int64_t)(rest / rate.count);
    int64_t fraction = (int64_t)(rest % rate.count);
    return seconds * KOMA_SECOND + (fraction * KOMA_SECOND + rate.count - 1) / rate.count;
}

int64_t koma_rate_count(koma_rate rate, int64_t ns) {
    if (rate.count == 0) return 0;
    division seconds = divide_down(ns, KOMA_SECOND);
    division cycles = divide_down(seconds.quotient, rate.seconds);
    uint64_t rest = cycles.remainder * rate.count + seconds.remainder * rate.count / KOMA_SECOND;
    return cycles.quotient * rate.count + (int64_t)(rest / rate.seconds);
}
