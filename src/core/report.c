// The log, and the three ways in which something goes wrong: refusal, misuse and failure.
#include "core/core.h"
#include "os/os.h"

#include <stdarg.h>
#include <stdio.h>

// Declares `error` and fills it from the enclosing function's `format` and arguments.
#define FORMATTED(error)                                          \
    koma_error error;                                             \
    va_list args;                                                 \
    va_start(args, format);                                       \
    vsnprintf(error.message, sizeof error.message, format, args); \
    va_end(args);                                                 \
    error.is_usage = false

static void emit(koma_engine *k, koma_log_level level, const char *text) {
    static const char *const prefixes[] = {"koma: ", "koma: warning: ", "koma: error: "};
    if (k->log)
        k->log(k->log_user, level, text);
    else
        koma_os_print_line(prefixes[level], text);
    if (k->logging) return;
    k->logging = true;
    koma_hook_run(k, KOMA_ON_LOG, &(koma_log_line){level, text});
    k->logging = false;
}

void koma_log(koma_engine *k, koma_log_level level, const char *format, ...) {
    FORMATTED(line);
    emit(k, level, line.message);
}

// A start's first error is its cause, and is reported by whoever asked for the start.
static void note(koma_engine *k, const koma_error *error) {
    if (!k->start_failed) k->error = *error;
    if (k->starting)
        k->start_failed = true;
    else
        emit(k, KOMA_LOG_ERROR, error->message);
}

bool koma_refuse(koma_engine *k, const char *format, ...) {
    FORMATTED(error);
    note(k, &error);
    return false;
}

void koma_fail(koma_engine *k, const char *format, ...) {
    FORMATTED(error);
    note(k, &error);
    if (!k->starting) k->failed = true;
}

bool koma_misuse(koma_engine *k, const char *format, ...) {
    FORMATTED(error);
    k->misuse_count++;
    if (!k->start_failed) k->error = error;
    uint32_t key = koma_name_key(error.message);
    for (size_t i = 0; i < KOMA_COUNT(k->logged_misuses); i++)
        if (k->logged_misuses[i] == key) return false;
    k->logged_misuses[k->misuses_logged++ % KOMA_COUNT(k->logged_misuses)] = key;
    emit(k, KOMA_LOG_ERROR, error.message);
    return false;
}

const char *koma_last_error(const koma_engine *k) { return k->error.message; }
uint64_t koma_misuse_count(const koma_engine *k) { return k->misuse_count; }
