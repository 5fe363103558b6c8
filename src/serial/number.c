#include "number.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

bool koma_number_is_type(koma_kind kind, uint64_t width) {
    if (kind == KOMA_KIND_BOOL || kind == KOMA_KIND_CHAR) return width == 1;
    if (kind == KOMA_KIND_FLOAT) return width == 4 || width == 8;
    return kind < KOMA_KIND_FLOAT && (width == 1 || width == 2 || width == 4 || width == 8);
}

koma_number koma_number_load(koma_kind kind, size_t width, const uint8_t *from) {
    union {
        uint64_t bits;
        float narrow;
        double wide;
    } value = {0};
    memcpy(&value, from, width);
    if (kind == KOMA_KIND_FLOAT)
        return (koma_number){KOMA_KIND_FLOAT, .real = width == 4 ? value.narrow : value.wide};
    uint64_t sign = UINT64_C(1) << (width * 8 - 1);
    if (kind == KOMA_KIND_INT && value.bits & sign)
        return (koma_number){KOMA_KIND_INT, .negative = (int64_t)(value.bits | -sign)};
    return (koma_number){KOMA_KIND_UINT, .whole = value.bits};
}

static double as_real(koma_number number) {
    if (number.kind == KOMA_KIND_FLOAT) return number.real;
    return number.kind == KOMA_KIND_INT ? (double)number.negative : (double)number.whole;
}

static bool store_real(double real, size_t width, uint8_t *to) {
    if (width == sizeof real) return memcpy(to, &real, sizeof real);
    if (fabs(real) > FLT_MAX && fabs(real) <= DBL_MAX) return false;
    float narrow = (float)real;
    return memcpy(to, &narrow, sizeof narrow);
}

bool koma_number_store(koma_number number, koma_kind kind, size_t width, uint8_t *to) {
    if (kind == KOMA_KIND_FLOAT) return store_real(as_real(number), width, to);
    if (kind == KOMA_KIND_BOOL) {
        *to = as_real(number) != 0;
        return true;
    }
    if (number.kind == KOMA_KIND_FLOAT) {
        double real = round(number.real);
        if (!(real >= -0x1p63 && real < 0x1p64)) return false;
        number = real < 0 ? (koma_number){KOMA_KIND_INT, .negative = (int64_t)real}
                          : (koma_number){KOMA_KIND_UINT, .whole = (uint64_t)real};
    }
    uint64_t most = UINT64_MAX >> (64 - width * 8 + (kind == KOMA_KIND_INT));
    bool is_negative = number.kind == KOMA_KIND_INT;
    uint64_t bits = is_negative ? (uint64_t)number.negative : number.whole;
    if (is_negative ? kind != KOMA_KIND_INT || ~bits > most : bits > most) return false;
    return memcpy(to, &bits, width);
}

const char *koma_number_format(koma_number number, char *text, size_t size) {
    if (number.kind == KOMA_KIND_FLOAT)
        snprintf(text, size, "%.*g", (double)(float)number.real == number.real ? 9 : 17,
                 number.real);
    else if (number.kind == KOMA_KIND_INT)
        snprintf(text, size, "%lld", (long long)number.negative);
    else
        snprintf(text, size, "%llu", (unsigned long long)number.whole);
    return text;
}
