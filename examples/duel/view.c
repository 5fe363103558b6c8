// Drawing, from const state.
#include "duel.h"

enum { INK = 0x1b1226, GOLD = 0xffd166, CREAM = 0xfff3d9 };
enum { BAR_WIDTH = 120, BAR_MARGIN = 12, PETALS = 22 };

static void say(koma_engine *k, koma_vec2 at, float scale, uint32_t color, const char *text) {
    koma_text_style style = {.color = koma_rgb(INK), .scale = scale, .align = KOMA_ALIGN_CENTER};
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            koma_draw_text_styled(k, koma_xy(at.x + (float)x, at.y + (float)y), &style, "%s", text);
    style.color = koma_rgb(color);
    koma_draw_text_styled(k, at, &style, "%s", text);
}

// Far layers move with the camera, and so seem to move less.
static void draw_backdrop(koma_engine *k, const duel *g, float camera_x) {
    static const float follows[] = {0.85f, 0.55f, 0};
    for (int layer = 0; layer < (int)KOMA_COUNT(follows); layer++) {
        float x = roundf((camera_x - ARENA_WIDTH / 2.0f) * follows[layer]);
        koma_draw_frame(k, g->backdrop, layer, koma_xy(x, 0), NULL);
    }
}

// Each petal's place is a function of time, so they need no state.
static void draw_petals(koma_engine *k) {
    float time = ((float)(koma_tick_number(k) % 1000000) + koma_blend(k)) * koma_tick_seconds(k);
    koma_rng rng = koma_rng_seed(1);
    for (int i = 0; i < PETALS; i++) {
        float age = time + koma_rng_float(&rng, 0, 100), pace = koma_rng_float(&rng, 10, 22);
        float sway = koma_sin(age * 2.3f);
        koma_vec2 at = {fmodf(age * pace * 1.7f + sway * 5, ARENA_WIDTH),
                        fmodf(age * pace, SCREEN_HEIGHT)};
        koma_draw_rect(k, koma_xywh(at.x, at.y, 2, sway > 0 ? 2 : 1),
                       koma_rgb(i % 3 ? 0xf5a3b8 : 0xffd9d9));
    }
}

static void draw_fighter(koma_engine *k, const fighter *f) {
    koma_vec2 at = koma_actor_blend(k, f->actor);
    float width = roundf(koma_max(5, 12 - (GROUND_Y - at.y) / 9)) * 2;
    koma_vec2 shadow = {roundf(at.x), GROUND_Y};
    koma_draw_rect(k, koma_rect_around(shadow, koma_xy(width, 2)), koma_rgba(0x1b122650));
    koma_draw_rect(k, koma_rect_around(shadow, koma_xy(width - 6, 4)), koma_rgba(0x1b122650));

    koma_sprite_style style = {.flash = koma_rgba(f->flash_ticks ? 0xffffffe0 : 0)};
    if (f->glint_ticks / 4 % 2) style.flash = koma_rgba(0xff7ac8b0);
    koma_draw_actor_styled(k, f->actor, &style);
}

static void draw_popups(koma_engine *k, const duel *g) {
    koma_pool_each (shown, &g->popups) {
        char text[16] = "PARRY!";
        if (shown->damage) snprintf(text, sizeof text, "%d", (int)shown->damage);
        koma_vec2 at = {shown->at.x, shown->at.y - 2.5f * sqrtf((float)shown->age)};
        say(k, at, 1, shown->damage ? CREAM : 0x8fdcff, text);
    }
}

// A stretch of a side's panel, from its edge of the screen inwards.
static void panel_rect(koma_engine *k, int side, koma_rect rect, uint32_t color) {
    rect.w = ceilf(rect.w);
    rect.x = side == HERO ? BAR_MARGIN + rect.x : SCREEN_WIDTH - BAR_MARGIN - rect.x - rect.w;
    koma_draw_rect(k, rect, koma_rgb(color));
}

static void draw_panel(koma_engine *k, const duel *g, int side) {
    const fighter *f = &g->fighters[side];
    float health = (float)f->health * BAR_WIDTH / FULL_HEALTH;
    bool low = f->health <= FULL_HEALTH / 4;
    panel_rect(k, side, koma_xywh(-2, 7, BAR_WIDTH + 4, 10), INK);
    panel_rect(k, side, koma_xywh(-1, 8, BAR_WIDTH + 2, 8), 0xc9a06b);
    panel_rect(k, side, koma_xywh(0, 9, BAR_WIDTH, 6), 0x2e1f40);
    panel_rect(k, side, koma_xywh(0, 9, f->bar * BAR_WIDTH / FULL_HEALTH, 6), 0xe03c4a);
    panel_rect(k, side, koma_xywh(0, 9, health, 6), low ? 0xd9822b : 0x2f9e6b);
    panel_rect(k, side, koma_xywh(0, 9, health, 4), low ? 0xf7b23b : 0x5cd67f);
    panel_rect(k, side, koma_xywh(0, 10, health, 1), low ? 0xfff0a0 : 0xc4f7a8);
    for (int i = 0; i < ROUNDS_TO_WIN; i++) {
        float x = (float)(BAR_WIDTH - 5 - i * 9);
        panel_rect(k, side, koma_xywh(x, 19, 7, 7), INK);
        panel_rect(k, side, koma_xywh(x + 1, 20, 5, 5), i < f->wins ? GOLD : 0x524a75);
    }
    float x = side == HERO ? BAR_MARGIN + 14 : SCREEN_WIDTH - BAR_MARGIN - 14;
    say(k, koma_xy(x, 18), 1, CREAM, side == HERO ? "HERO" : "RIVAL");

    koma_actor other = g->fighters[!side].actor;
    bool reeling = koma_actor_playing(k, other, "hurt") || koma_actor_playing(k, other, "thrown");
    if (f->combo < 2 || !reeling) return;
    char text[24];
    snprintf(text, sizeof text, "%d HITS", (int)f->combo);
    say(k, koma_xy(x + (side == HERO ? 22.0f : -22.0f), 32), 2, GOLD, text);
}

static void draw_banner(koma_engine *k, const duel *g) {
    const fighter *hero = &g->fighters[HERO], *rival = &g->fighters[RIVAL];
    koma_vec2 at = {SCREEN_WIDTH / 2.0f, 40}, foot = {at.x, SCREEN_HEIGHT - 13};
    char round[24];
    snprintf(round, sizeof round, "ROUND %d", (int)g->round);
    if (g->phase == PHASE_READY) say(k, at, 2, CREAM, round);
    if (g->phase == PHASE_FIGHT && g->phase_ticks < 36) say(k, at, 2, GOLD, "FIGHT!");
    if (g->round == 1 && g->phase <= PHASE_FIGHT && g->phase_ticks < 360)
        say(k, foot, 1, CREAM, "Arrows move   Z jump   X attack   C guard");
    if (g->phase != PHASE_RESULT) return;
    if (hero->wins < ROUNDS_TO_WIN && rival->wins < ROUNDS_TO_WIN) {
        say(k, at, 2, CREAM, hero->health ? "ROUND WON" : rival->health ? "ROUND LOST" : "DRAW");
        return;
    }
    say(k, at, 2, GOLD, hero->health ? "VICTORY" : "DEFEAT");
    if (g->phase_ticks > 90) say(k, foot, 1, CREAM, "X for a rematch");
}

void duel_draw(koma_engine *k, const duel *g) {
    koma_vec2 center = koma_motion_blend(k, &g->camera);
    float shake = (float)g->shake_ticks * (g->shake_ticks % 4 < 2 ? 0.35f : -0.35f);
    center.x = roundf(
        koma_clamp(center.x + shake, SCREEN_WIDTH / 2.0f, ARENA_WIDTH - SCREEN_WIDTH / 2.0f));
    koma_draw_camera(k, &(koma_camera){.center = center});
    draw_backdrop(k, g, center.x);

    int front = fighter_is_attacking(k, &g->fighters[RIVAL]) ? RIVAL : HERO;
    draw_fighter(k, &g->fighters[!front]);
    draw_fighter(k, &g->fighters[front]);
    for (koma_actor actor = {{0, 0}}; koma_actor_next(k, &actor);)
        if (koma_actor_inspect(k, actor).tag == EFFECT) koma_draw_actor(k, actor);
    draw_petals(k);
    draw_popups(k, g);

    koma_draw_camera(k, NULL);
    draw_panel(k, g, HERO);
    draw_panel(k, g, RIVAL);
    draw_banner(k, g);
}
