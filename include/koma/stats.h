// The `stats` plugin: how frames went, and why one was late.
//
// F3 shows the overlay. `stats.file` saves the figures as JSON, `stats.trace` saves a trace that
// Perfetto opens, and `stats.summary` logs a few lines at the end. Until one of them asks, the
// plugin measures nothing.
#ifndef KOMA_STATS_H
#define KOMA_STATS_H

#include <koma/engine.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_stats_plugin(void);

// Runs in the host world while the overlay is open, so that a plugin can add lines of its own.
// `arg` is a koma_stats_page. Joining it does not need the stats plugin to be on, or even linked.
#define KOMA_ON_STATS "stats"

typedef struct koma_stats_page {
    // Copies one line onto the overlay. False once the page is full, so that a long list can stop.
    bool (*line)(struct koma_stats_page *page, const char *format, ...) KOMA_PRINTF(2, 3);
} koma_stats_page;

KOMA_END_C

#endif
