// A setting's value as text. strtod and printf would follow the locale, and on a microcontroller
// they would also need a heap, so numbers are read and written here as exact decimals. Reading uses
// integers alone, which spares a board 2 KB of software doubles.
#include "core/core.h"

#include <stdio.h>
#include <string.h>

enum { PLACES = 9, BILLION = 1000000000, HIGHEST_RATE = 1000000 };

// Reads digits up to `limit`, and returns what follows them; NULL for none or too many.
static const char *read_digits(const char *text, uint64_t limit, uint64_t *value) {
    const char *first = text;
    for (*value = 0; *text >= '0' && *text <= '9'; text++) {
        unsigned digit = (unsigned)(*text - '0');
        if (*value > (limit - digit) / 10) return NULL;
        *value = *value * 10 + digit;
    }
    return text == first ? NULL : text;
}

// Reads a whole decimal, such as -1.25 or .5, in billionths. Further places are dropped.
static bool read_decimal(const char *text, int64_t *billionths) {
    bool negative = *text == '-';
    if (negative || *text == '+') text++;
    uint64_t value = 0;
    if (text[0] != '.' || !text[1]) text = read_digits(text, UINT32_MAX, &value);
    if (!text) return false;
    value *= BILLION;
    if (*text == '.') {
        text++;
        for (uint32_t place = BILLION / 10; *text >= '0' && *text <= '9'; place /= 10)
            value += place * (uint32_t)(*text++ - '0');
    }
    *billionths = negative ? -(int64_t)value : (int64_t)value;
    return !*text;
}

// The nearest double, by long division to one bit more than it holds.
static double to_double(int64_t billionths) {
    uint64_t rest = (uint64_t)(billionths < 0 ? -billionths : billionths), divisor = BILLION;
    uint64_t exponent = 1022, bits = 0;
    if (!rest) return 0;
    for (; rest >= 2 * divisor; exponent++) divisor *= 2;
    for (; rest < divisor; exponent--) rest *= 2;
    for (int i = 0; i < 54; i++, rest = rest % divisor * 2) bits = bits * 2 + rest / divisor;
    bits = (uint64_t)(billionths < 0) << 63 | ((exponent << 52) + (bits + 1) / 2);
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// In lowest terms, less any last places that 32 bits cannot hold.
static koma_rate to_rate(uint64_t count, uint64_t seconds) {
    for (;; count /= 10, seconds /= 10) {
        uint64_t common = count;
        for (uint64_t other = seconds, rest; other; common = other, other = rest)
            rest = common % other;
        if (count / common <= UINT32_MAX)
            return (koma_rate){(uint32_t)(count / common), (uint32_t)(seconds / common)};
    }
}

static bool in_range(const koma_setting *setting, int64_t billionths) {
    if (!setting->min && !setting->max) return true;
    return billionths >= (int64_t)setting->min * BILLION &&
           billionths <= (int64_t)setting->max * BILLION;
}

static bool read_rate(const koma_setting *setting, const char *text, koma_rate *rate) {
    uint64_t count, seconds;
    int64_t billionths;
    const char *slash = read_digits(text, UINT32_MAX, &count);
    if (slash && *slash == '/') {
        const char *end = read_digits(slash + 1, UINT32_MAX, &seconds);
        if (!end || *end || !seconds) return false;
        billionths = (int64_t)(count * BILLION / seconds);
    } else if (read_decimal(text, &billionths) && billionths >= 0) {
        count = (uint64_t)billionths;
        seconds = BILLION;
    } else {
        return false;
    }
    if (!in_range(setting, billionths) || billionths > (int64_t)HIGHEST_RATE * BILLION)
        return false;
    *rate = to_rate(count, seconds);
    return true;
}

// The place of `text` among `words`, in any letter case, or -1.
static int32_t index_of(const char *const *words, const char *text) {
    for (int32_t i = 0; words[i]; i++) {
        const char *a = words[i], *b = text;
        while (*a && (*a == *b || (*b >= 'A' && *b <= 'Z' && *a == *b - 'A' + 'a'))) a++, b++;
        if (!*a && !*b) return i;
    }
    return -1;
}

static const char *const truths[] = {"false", "true", "off", "on", "no", "yes", "0", "1", NULL};

static bool read_typed(const koma_setting *setting, const char *text, bool assign) {
    if (setting->text) {
        size_t size = strlen(text) + 1;
        if (size > setting->text_size) return false;
        // The rest is cleared, because a state hash covers all of it.
        if (assign) {
            memmove(setting->text, text, size);
            memset(setting->text + size, 0, setting->text_size - size);
        }
    } else if (setting->boolean || setting->choices) {
        int32_t index = index_of(setting->boolean ? truths : setting->choices, text);
        if (index < 0) return false;
        if (assign && setting->boolean) *setting->boolean = index % 2;
        if (assign && setting->integer) *setting->integer = index;
    } else if (setting->count) {
        uint64_t count;
        const char *end = read_digits(text, UINT64_MAX, &count);
        if (!end || *end) return false;
        if (assign) *setting->count = count;
    } else if (setting->rate) {
        koma_rate rate;
        if (!read_rate(setting, text, &rate)) return false;
        if (assign) *setting->rate = rate;
    } else {
        int64_t billionths;
        if (!read_decimal(text, &billionths) || !in_range(setting, billionths)) return false;
        int64_t whole = billionths / BILLION;
        if (setting->integer && (billionths % BILLION || whole != (int32_t)whole)) return false;
        if (assign && setting->integer) *setting->integer = (int32_t)whole;
        if (assign && setting->number) *setting->number = to_double(billionths);
    }
    return true;
}

static bool explain(const koma_setting *setting, const char *text, koma_error *error) {
    if (setting->text)
        return koma_error_set(error, "%s: the text is longer than %u bytes", setting->name,
                              (unsigned)setting->text_size - 1);
    const char *expected = setting->boolean   ? "true or false"
                           : setting->choices ? "one of:"
                           : setting->integer ? "a whole number"
                           : setting->count   ? "a whole number, 0 or more"
                           : setting->rate    ? "a rate such as 60, 59.94 or 60000/1001"
                                              : "a number such as 1.5";
    koma_error_set(error, "%s: \"%s\" is not %s", setting->name, text, expected);
    for (size_t i = 0; setting->choices && setting->choices[i]; i++)
        koma_error_set(error, "%s%s %s", error->message, i ? "," : "", setting->choices[i]);
    if (setting->min || setting->max)
        koma_error_set(error, "%s, from %ld to %ld", error->message, (long)setting->min,
                       (long)setting->max);
    return false;
}

bool koma_value_read(const koma_setting *setting, const char *text, bool assign,
                     koma_error *error) {
    return read_typed(setting, text, assign) || (error && explain(setting, text, error));
}

bool koma_setting_parse(const koma_setting *setting, const char *text, koma_error *error) {
    return koma_value_read(setting, text, true, error);
}

static void format_number(double number, char *text, size_t size) {
    unsigned long long billionths = (unsigned long long)(fabs(number) * BILLION + 0.5); // NOLINT
    unsigned long fraction = (unsigned long)(billionths % BILLION);
    int places = PLACES;
    for (; places && fraction % 10 == 0; places--) fraction /= 10;
    snprintf(text, size, "%s%llu%s%.*lu", number < 0 ? "-" : "", billionths / BILLION,
             places ? "." : "", places, fraction);
}

const char *koma_setting_format(const koma_setting *setting, char *text, size_t size) {
    const koma_rate *rate = setting->rate;
    if (setting->text)
        snprintf(text, size, "%s", setting->text);
    else if (setting->boolean)
        snprintf(text, size, "%s", truths[*setting->boolean]);
    else if (setting->count)
        snprintf(text, size, "%llu", (unsigned long long)*setting->count);
    else if (setting->number)
        format_number(*setting->number, text, size);
    else if (rate && rate->count && BILLION % rate->seconds)
        snprintf(text, size, "%lu/%lu", (unsigned long)rate->count, (unsigned long)rate->seconds);
    else if (rate)
        format_number(koma_rate_hz(*rate), text, size);
    else
        snprintf(text, size, "%ld", (long)*setting->integer);
    for (int32_t i = 0; setting->integer && setting->choices && setting->choices[i]; i++)
        if (i == *setting->integer) snprintf(text, size, "%s", setting->choices[i]);
    return text;
}
