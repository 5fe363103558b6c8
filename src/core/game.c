#include <koma/game.h>
#include <koma/setting.h>

static void offer_number(koma_engine *k, const char *name, double value) {
    char text[32];
    if (value == 0) return;
    koma_setting_format(&(koma_setting){.number = &value}, text, sizeof text);
    koma_setting_offer(k, name, text, KOMA_FROM_GAME);
}

static void offer_rate(koma_engine *k, const char *name, double hz) {
    char text[32];
    koma_rate rate;
    if (hz == 0) return;
    if (koma_rate_from_hz(hz, &rate))
        koma_setting_offer(k, name,
                           koma_setting_format(&(koma_setting){.rate = &rate}, text, sizeof text),
                           KOMA_FROM_GAME);
    else
        koma_fail(k, "%s must be a positive rate", name);
}

void koma_game_offer(koma_engine *k, const char *title, int width, int height, double tick_rate,
                     double fps) {
    if (title) koma_setting_offer(k, "window.title", title, KOMA_FROM_GAME);
    offer_number(k, "window.width", width);
    offer_number(k, "window.height", height);
    offer_rate(k, "loop.tick_rate", tick_rate);
    offer_rate(k, "loop.fps", fps);
}
