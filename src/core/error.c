#include <koma/base.h>

#include <stdarg.h>
#include <stdio.h>

bool koma_error_set(koma_error *error, const char *format, ...) {
    if (!error) return false;
    koma_error fresh = {.is_usage = false};
    va_list args;
    va_start(args, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, args);
    va_end(args);
    *error = fresh;
    return false;
}
