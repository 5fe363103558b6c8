// The floor, the frame round it, and the title.
#include "paint.h"

#include <stdlib.h>

// Four quiet patterns, so that nothing on the floor is mistaken for a ball.
koma_color paint_floor(int frame, int x, int y) {
    int across = x % 26, down = y % 26;
    float shade = 0;
    if (frame == 0) { // panels
        shade = across == 0 || down == 0 ? -1 : across == 1 || down == 1 ? 1 : 0;
        if ((x / 26 + y / 26) % 2) shade += 0.35f;
    } else if (frame == 1) { // a quilt
        int away = abs(across - 13) + abs(down - 13);
        shade = away == 13 ? -1 : away == 12 || away < 2 ? 0.9f : away < 13 ? 0.3f : 0;
    } else if (frame == 2) { // a basket weave
        int along = (x / 26 + y / 26) % 2 ? across : down;
        shade = across == 0 || down == 0 || along == 9 || along == 17 ? -1
                : along % 8 == 2                                      ? 0.7f
                                                                      : 0;
    } else { // waves, as overlapping fans
        float fan = distance(across, down, 13, 13);
        if (down >= 13 || fan > 13) {
            float below = distance((x + 13) % 26, (y + 13) % 26, 13, 13);
            fan = down >= 13 && below <= 13 ? below
                  : down >= 13              ? distance(across, down, 13, 39)
                                            : below;
        }
        shade = fmodf(fan, 4.4f) > 3.3f ? -0.7f : 0.3f;
    }
    return grey(0.36f + 0.1f * shade);
}

koma_color paint_frame(int frame, int x, int y) {
    enum { PIPE, BEAM, CORNER, LAMP };
    static const float shading[12] = {-0.8f, -0.1f, 0.45f,  0.7f,  0.35f,  0.1f,
                                      0,     -0.1f, -0.25f, -0.4f, -0.55f, -0.8f};
    if (frame < CORNER) return lit(0x66729e, shading[frame == PIPE ? x : y]);
    bool is_rim = x == 0 || y == 0 || x == 11 || y == 11;
    if (is_rim) return koma_rgb(0x141830);
    float away = distance(x, y, 6, 6);
    if (frame == CORNER && away < 2.6f) return lit(0x66729e, x + y < 11 ? -0.6f : -0.2f);
    if (away < 2.6f) return lit(0x38c8e8, 0.3f * (float)(frame - LAMP) - 0.55f);
    if (away < 3.6f && frame != CORNER) return koma_rgb(0x141830);
    return lit(0x8894c0, x == 1 || y == 1 ? 0.5f : x == 10 || y == 10 ? -0.45f : 0);
}

// Each letter is built of small bricks.
koma_color paint_logo(int frame, int x, int y) {
    // clang-format off
    static const char *const letters[] = {
        "####. ####. ##### .###. ##.## .###. ##.## #####",
        "##.## ##.## ##... ##.## ##.## ##.## ##.## #####",
        "##.## ##.## ##... ##.## ####. ##.## ##.## .###.",
        "####. ####. ####. ##### ###.. ##.## ##.## .###.",
        "##.## ##.## ##... ##.## ####. ##.## ##.## .###.",
        "##.## ##.## ##... ##.## ##.## ##.## ##.## .###.",
        "####. ##.## ##### ##.## ##.## .###. .###. .###.", NULL};
    // clang-format on
    static const uint32_t rows[] = {0xee4260, 0xfa8c30, 0xf8d040, 0x48c868,
                                    0x38ccd8, 0x4080f4, 0xac64f0};
    enum { SIDE = 7, PITCH = 6, DEPTH = 4 };
    for (int depth = 0; depth <= DEPTH; depth++) {
        int across = x - depth, down = y - depth;
        if (across < 0 || down < 0 || across >= 5 * SIDE || down >= 7 * SIDE ||
            stencil(letters, frame * PITCH + across / SIDE, down / SIDE) != '#')
            continue;
        if (depth) return lit(rows[down / SIDE], depth == DEPTH ? -0.9f : -0.68f);
        bool is_edge = across % SIDE == SIDE - 1 || down % SIDE == SIDE - 1;
        return lit(rows[down / SIDE], is_edge ? -0.25f : down % SIDE == 0 ? 0.45f : 0);
    }
    return CLEAR;
}
