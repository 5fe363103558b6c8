// The few C library functions that the engine calls, written for size. newlib's are written for
// speed and completeness: they take 5 KB more flash, and its printf links malloc.
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *memmove(void *to, const void *from, size_t size) {
    char *out = to;
    const char *in = from;
    for (size_t i = 0; i < size; i++) {
        size_t at = out < in ? i : size - 1 - i;
        out[at] = in[at];
    }
    return to;
}

void *memcpy(void *to, const void *from, size_t size) { return memmove(to, from, size); }

void *memset(void *to, int byte, size_t size) {
    while (size--) ((char *)to)[size] = (char)byte;
    return to;
}

void *memchr(const void *from, int byte, size_t size) {
    for (const char *at = from; size--; at++)
        if (*at == (char)byte) return (void *)at;
    return NULL;
}

size_t strlen(const char *text) { return (size_t)((char *)memchr(text, 0, (size_t)-1 / 2) - text); }
char *strchr(const char *text, int letter) { return memchr(text, letter, strlen(text) + 1); }

int strcmp(const char *a, const char *b) {
    for (; *a && *a == *b; b++) a++;
    return (unsigned char)*a - (unsigned char)*b;
}

// Insertion sort: a board has few plugins and tasks, and they are mostly in order.
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    char *first = items;
    for (char *next = first + size; next < first + count * size; next += size)
        for (char *at = next; at > first && compare(at - size, at) > 0; at -= size)
            for (char *byte = at; byte < at + size; byte++) {
                char held = *byte;
                *byte = *(byte - size);
                *(byte - size) = held;
            }
}

static const char *decimal(char digits[12], unsigned value, bool negative) {
    char *first = digits + 11;
    *first = '\0';
    if (negative) value = -value;
    do *--first = (char)('0' + value % 10);
    while (value /= 10);
    if (negative) *--first = '-';
    return first;
}

// Knows %s, %.*s, and %d and %u of 32 bits, which is all that the engine's messages use here.
int vsnprintf(char *text, size_t size, const char *format, va_list args) {
    size_t length = 0;
    for (; *format; format++) {
        char digits[12];
        const char *part = format;
        size_t most = 1;
        if (*format == '%') {
            most = (size_t)-1;
            while (strchr(".*lz", *++format))
                if (*format == '*') most = va_arg(args, size_t);
            if (*format == 's') {
                part = va_arg(args, const char *);
            } else {
                int value = va_arg(args, int);
                part = decimal(digits, (unsigned)value, *format == 'd' && value < 0);
            }
        }
        for (; most-- && *part; part++)
            if (++length < size) text[length - 1] = *part;
    }
    if (size) text[length < size ? length : size - 1] = '\0';
    return (int)length;
}

int snprintf(char *text, size_t size, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = vsnprintf(text, size, format, args);
    va_end(args);
    return length;
}

// What the compiler calls to divide 64 bits: a bit at a time, in a tenth of libgcc's size.
uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder);  // NOLINT
uint64_t __udivmoddi4(uint64_t dividend, uint64_t divisor, uint64_t *remainder) { // NOLINT
    uint64_t rest = 0;
    for (int bit = 0; bit < 64; bit++) {
        bool carries = rest >> 63;
        rest = rest << 1 | dividend >> 63;
        dividend <<= 1;
        if (!carries && rest < divisor) continue;
        rest -= divisor;
        dividend |= 1;
    }
    if (remainder) *remainder = rest;
    return dividend;
}
