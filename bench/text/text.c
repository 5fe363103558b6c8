// TrueType text beside the built-in pixel font, which is as cheap as text gets here. The times are
// of the calls that lay text out and list its quads; bench/draw has the cost of filling those.
#include "bench.h"

#include <koma/koma.h>

#include <string.h>

typedef struct {
    char text[8192];
    size_t characters;
    bool built_in;
    int64_t spent_ns;
} page;

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    page *p = user;
    int64_t start_ns = koma_system_now_ns();
    if (p->built_in)
        koma_draw_text_styled(k, koma_xy(0, 0), &(koma_text_style){.wrap = 1200}, "%s", p->text);
    else
        koma_text_draw(k, koma_xy(0, 0), &(koma_font_style){.wrap = 1200}, "%s", p->text);
    p->spent_ns = koma_system_now_ns() - start_ns;
}

static double render_ns(koma_engine *k, page *p, bool built_in, int times) {
    p->built_in = built_in;
    double total = 0;
    for (int i = 0; i < times; i++) {
        koma_render(k);
        total += (double)p->spent_ns;
    }
    return total / times;
}

static void time_page(const char *name, page *p) {
    if (!bench_wants(name)) return;
    double first[2][BENCH_ROUNDS], warm[2][BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        koma_engine *k = koma_engine_create(
            &(koma_engine_desc){.plugins = KOMA_PLUGINS(koma_headless_plugin(), koma_text_plugin()),
                                .find = koma_builtin_find,
                                .settings = KOMA_NAMES("window.width=1280", "window.height=720")},
            NULL);
        if (!k) return;
        koma_hook_add(k, KOMA_ON_DRAW, draw, p, 0);
        for (int built_in = 0; built_in < 2; built_in++) {
            first[built_in][round] = render_ns(k, p, built_in, 1) / 1e6;
            warm[built_in][round] = render_ns(k, p, built_in, 200) / (double)p->characters;
        }
        koma_engine_destroy(k);
    }
    bench_row(name, "built-in font", "ns", bench_median(warm[0], BENCH_ROUNDS),
              bench_median(warm[1], BENCH_ROUNDS));
    bench_row(koma_path_format("%s/first", name).text, "built-in font", "ms",
              bench_median(first[0], BENCH_ROUNDS), bench_median(first[1], BENCH_ROUNDS));
}

static page repeated(const char *text, int times) {
    page p = {.characters = 0};
    size_t length = 0;
    for (int i = 0; i < times; i++)
        length += (size_t)snprintf(p.text + length, sizeof p.text - length, "%s", text);
    for (size_t at = 0; at < length; p.characters++) koma_utf8_next(p.text, length, &at);
    return p;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    page p = repeated("Score 12,340", 1);
    time_page("text/score", &p);
    p = repeated("The ball went wide, and by Friday every brick of level 7 was quite gone. ", 40);
    time_page("text/english", &p);
    p = repeated("ボールを打ち返して、画面の上に並んだブロックを全部崩すと「次の面」へ進みます。最"
                 "高得点を目指そう。",
                 30);
    time_page("text/japanese", &p);
    return 0;
}
