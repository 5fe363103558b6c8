// The things that move.
#include "paint.h"

static const uint32_t outline = 0x0a0c1e;

koma_color paint_ball(int frame, int x, int y) {
    float away = distance(x, y, 8, 8), from_shine = distance(x, y, 6.8f, 6.8f);
    if (frame == 0) {
        if (away < 4.1f)
            return koma_rgb(from_shine < 2.6f ? 0xffffff : from_shine < 4.2f ? 0xd8ecff : 0x8cb4f0);
        return away < 5.1f ? koma_rgba(0x0a0c1e90) : CLEAR;
    }
    float angle = koma_atan2((float)y - 7.5f, (float)x - 7.5f);
    float flame = 6.2f + 1.4f * koma_sin(5 * angle + (float)frame * KOMA_TAU / 4);
    if (away < 4.1f) return koma_rgb(away < 2.8f ? 0xffffff : 0xffe070);
    return away < flame - 1 ? koma_rgb(0xff9020) : away < flame ? koma_rgba(0xf04020c0) : CLEAR;
}

// A ragged ball of fire that grows, hollows and cools. The last frame is empty.
koma_color paint_blast(int frame, int x, int y) {
    static const uint32_t heats[] = {0xffffffff, 0xfff0a0ff, 0xffc040ff,
                                     0xf87028f0, 0xc03030d0, 0x50284890};
    float time = (float)frame / 9, angle = koma_atan2((float)y - 35.5f, (float)x - 35.5f);
    float lumps = 1 + 0.08f * koma_sin(7 * angle + time) + 0.06f * koma_sin(11 * angle + 2);
    float away = distance(x, y, 36, 36) / (lumps * (11 + 20 * sqrtf(time)));
    away += 0.12f * noise(x / 2, y / 2, frame) - 0.06f;
    if (frame == 9 || away > 1 || away < 1.7f * time - 0.62f) return CLEAR;
    return koma_rgba(heats[(int)koma_clamp(2.8f * away * away + 4.2f * time - 0.4f, 0, 5)]);
}

// A pill, with a band of light that rolls round it.
koma_color paint_capsule(int frame, int x, int y) {
    float away = distance(x, y, koma_clamp((float)x + 0.5f, 7, 17), 7);
    if (away > 7) return CLEAR;
    if (away > 6) return koma_rgb(outline);
    if (away > 5) return grey(y < 7 ? 1 : 0.7f);
    float roll = koma_cos(((float)y / 12 - (float)frame / 8) * KOMA_TAU);
    return grey(x < 7 || x > 16 ? 0.8f + 0.2f * roll : 0.58f + 0.08f * roll);
}

// A saucer with one eye, which looks the way that it flies. `x` and `y` count from its middle.
static koma_color saucer(int frame, bool flies, float x, float y) {
    if (flies) y -= 0.16f * x;
    float hull = koma_vec2_length(koma_xy(x / 12.5f, (y - 3) / 4.6f));
    float dome = koma_vec2_length(koma_xy(x, y + 1));
    float eye = koma_vec2_length(koma_xy(x - (flies ? 2.5f : 0), y + 3));
    if (y < 1.5f && dome < 7.4f) {
        if (eye < 1.7f) return koma_rgb(outline);
        return eye < 3.4f ? koma_rgb(0xffffff)
                          : lit(0x48dca8, x + y < -6  ? 0.5f
                                          : x + y > 3 ? -0.3f
                                                      : 0);
    }
    if (hull < 1) {
        bool is_lamp = y > 2.5f && y < 4.6f && ((int)(x + 32) + 8 - frame * 2) % 8 < 3;
        return is_lamp ? koma_rgb(0xffe060)
                       : lit(0x9c8ce0, y < 2.5f   ? 0.35f
                                       : y > 4.6f ? -0.45f
                                                  : -0.1f);
    }
    if ((y < 1.5f && dome < 8.4f) || koma_vec2_length(koma_xy(x / 13.5f, (y - 3) / 5.6f)) < 1)
        return koma_rgb(outline);
    float jet = 3.2f - (y - 8) * (frame % 2 ? 0.7f : 1.1f);
    return y > 7 && fabsf(x + (flies ? y - 8 : 0)) < jet ? koma_rgba(0x78d8ffd0) : CLEAR;
}

koma_color paint_drone(int frame, int x, int y) {
    enum { FLY = 4, ARRIVE = 8, POP = 14 };
    float across = (float)x - 13.5f, down = (float)y - 13.5f;
    if (frame < ARRIVE) return saucer(frame % 4, frame >= FLY, across, down);
    if (frame < POP) { // a beam that widens into it
        float grown = (float)(frame - ARRIVE + 1) / 7;
        koma_color color = saucer(0, false, across / grown, down * (0.4f + 0.6f * grown));
        return color.a ? lit(0x78f0d8, 1 - grown) : CLEAR;
    }
    float gone = (float)(frame - POP) / 4;
    bool stays = saucer(0, false, across, down).a && noise(x / 2, y / 2, 7) >= gone;
    return stays ? lit(0x8cf0c8, 1 - gone) : CLEAR;
}

koma_color paint_paddle(int frame, int x, int y) {
    enum { BODY, GUN, END };
    static const float shading[10] = {-1, 0.9f, 0.6f, 0.25f, 0, -0.1f, -0.25f, -0.4f, -0.55f, -1};
    if (frame == BODY) return y == 0 || y == 9 ? koma_rgb(outline) : lit(0xb4c0dc, shading[y]);
    if (frame == GUN) {
        if (x < 3 || x > 6) return CLEAR;
        return x == 3 || x == 6 ? koma_rgb(outline)
                                : lit(y < 2 ? 0xff5a78 : 0xb4c0dc, x == 4 ? 0.4f : 0);
    }
    float away = distance(x, y, koma_max((float)x + 0.5f, 5), 5);
    if (away > 5) return CLEAR;
    if (away > 4.1f || x == 11) return koma_rgb(outline);
    bool is_lamp = x > 4 && x < 9 && (y == 4 || y == 5);
    return grey(is_lamp ? 0.4f + 0.2f * (float)(frame - END) : 0.8f + 0.5f * shading[y]);
}
