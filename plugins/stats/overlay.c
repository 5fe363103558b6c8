// The panel that F3 shows. Its graph moves with every frame, and its text slowly enough to read.
#include "internal.h"

#include <koma/draw.h>

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

#define REFRESH_NS (KOMA_SECOND / 2)

enum { COLUMNS = 58, ROWS = 32, COSTS_SHOWN = 6, GRAPH_HEIGHT = 40, MARGIN = 4 };
enum { WIDTH = COLUMNS * KOMA_FONT_WIDTH + 2 * MARGIN };

#define PLAIN 0xe8eaf0
#define QUIET 0x9aa3b5
#define GOOD 0x5fd38d
#define BAD 0xff7060

struct overlay {
    koma_stats_page page; // first, so that the page leads back here
    struct {
        char text[COLUMNS * 4 + 1];
        uint32_t color;
    } lines[ROWS];
    int line_count, graph_line;
    uint32_t color;

    // As they were when the text was last written.
    int64_t written_ns, totals_ns[MOST_COSTS];
    koma_loop_stats loop;
    histogram recent;
};

size_t koma_stats_overlay_size(void) { return sizeof(overlay); }

static bool add_line(koma_stats_page *page, const char *format, ...) KOMA_PRINTF(2, 3);
static bool add_line(koma_stats_page *page, const char *format, ...) {
    overlay *self = (overlay *)page;
    if (self->line_count == ROWS) return false;
    char *text = self->lines[self->line_count].text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof self->lines[0].text, format, arguments);
    va_end(arguments);
    text[strcspn(text, "\n")] = '\0';
    self->lines[self->line_count++].color = self->color;
    return self->line_count < ROWS;
}

static int64_t recent_count(const recorder *source) {
    return source->frame_times.count < RECENT_FRAMES ? source->frame_times.count : RECENT_FRAMES;
}

static void write_costs(overlay *self, const recorder *source, uint64_t draws) {
    int64_t spent_ns[MOST_COSTS];
    for (size_t i = 0; i < source->cost_count; i++) {
        spent_ns[i] = source->costs[i].total_ns - self->totals_ns[i];
        self->totals_ns[i] = source->costs[i].total_ns;
    }
    size_t order[MOST_COSTS], count = koma_stats_rank(source, spent_ns, order);
    if (!count || !draws) return;
    self->color = QUIET;
    add_line(&self->page, "%-14s %-14s %9s %9s %7s", "plugin", "phase", "ms/draw", "worst", "late");
    self->color = PLAIN;
    for (size_t i = 0; i < count && i < COSTS_SHOWN; i++) {
        const cost *entry = &source->costs[order[i]];
        add_line(&self->page, "%-14.14s %-14.14s %9.3f %9.2f %7" PRId64, entry->plugin,
                 entry->phase, milliseconds(spent_ns[order[i]]) / (double)draws,
                 milliseconds(entry->worst_ns), entry->late_frames);
    }
}

static void write_page(koma_engine *k, overlay *self, const recorder *source) {
    koma_loop_stats loop = koma_loop_measure(k);
    int64_t span_ns = loop.elapsed_ns - self->loop.elapsed_ns;
    double ticks = (double)(loop.ticks - self->loop.ticks);
    memset(&self->recent, 0, sizeof self->recent);
    for (int64_t i = 0; i < recent_count(source); i++)
        koma_stats_histogram_add(&self->recent, source->recent_ns[i]);

    koma_stats_page *page = &self->page;
    page->line = add_line;
    self->line_count = 0;
    self->color = PLAIN;
    add_line(page, "%.1f FPS  %.1f drawn  %.0f ticks/s", loop.fps, loop.draw_rate,
             span_ns > 0 ? ticks * KOMA_SECOND / (double)span_ns : 0);
    self->color = QUIET;
    add_line(page, "%s", koma_stats_describe_pacing(&loop).text);
    self->graph_line = self->line_count;
    self->color = PLAIN;
    add_line(page, "%s",
             koma_stats_describe_spread(koma_stats_histogram_spread(&self->recent)).text);
    add_line(page, "late frames %" PRId64 "  skipped draws %" PRIu64 "  lost %.0f ms",
             source->late_frames, loop.skipped_draws, milliseconds(loop.lost_ns));
    self->color = BAD;
    if (source->late_frames) add_line(page, "%s", koma_stats_describe_late(&source->latest).text);
    write_costs(self, source, loop.draws - self->loop.draws);
    self->color = PLAIN;
    koma_hook_run(k, KOMA_ON_STATS, page);
    self->loop = loop;
}

// The newest frame is on the right, and the line across is the period.
static void draw_graph(koma_engine *k, const recorder *source, koma_rect area, float scale) {
    koma_draw_rect(k, area, koma_rgba(0xffffff14));
    if (!source->period_ns) return;
    float bottom = area.y + area.h, period = roundf(area.h / 3), step = area.w / RECENT_FRAMES;
    for (int64_t age = 0; age < recent_count(source); age++) {
        int64_t ns = source->recent_ns[(source->frame_times.count - 1 - age) % RECENT_FRAMES];
        float periods = (float)ns / (float)source->period_ns;
        float height = fminf(fmaxf(periods * period, scale), area.h);
        float x = area.x + area.w - (float)(age + 1) * step;
        koma_draw_rect(k, koma_xywh(x, bottom - height, step, height),
                       koma_rgb(periods > 1.5f ? BAD : GOOD));
    }
    koma_draw_rect(k, koma_xywh(area.x, bottom - period - scale, area.w, scale),
                   koma_rgba(0xffffff70));
}

void koma_stats_overlay_draw(koma_engine *k, overlay *self, const recorder *source) {
    int64_t now_ns = koma_now_ns(k);
    if (!self->line_count || (uint64_t)(now_ns - self->written_ns) >= REFRESH_NS) {
        self->written_ns = now_ns;
        write_page(k, self, source);
    }
    // About half of the window's width at most, in whole pixels of the font.
    float scale = fmaxf(1, floorf(koma_draw_size(k).x / 640));
    float margin = MARGIN * scale, row = KOMA_FONT_HEIGHT * scale, graph = GRAPH_HEIGHT * scale;
    koma_rect panel = {0, 0, WIDTH * scale, (float)self->line_count * row + graph + 4 * margin};
    koma_draw_rect(k, panel, koma_rgba(0x10131ae6));
    koma_draw_clip(k, panel);

    koma_vec2 at = {margin, margin};
    for (int i = 0; i < self->line_count; i++) {
        if (i == self->graph_line) {
            draw_graph(k, source, koma_xywh(at.x, at.y + margin, panel.w - 2 * margin, graph),
                       scale);
            at.y += graph + 2 * margin;
        }
        koma_text_style style = {.color = koma_rgb(self->lines[i].color), .scale = scale};
        koma_draw_text_styled(k, at, &style, "%s", self->lines[i].text);
        at.y += row;
    }
}
