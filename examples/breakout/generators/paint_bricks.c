// Bricks are light and shade, which the game lays over each kind's colour.
#include "paint.h"

enum { WIDTH = 28, HEIGHT = 12 };
enum { PLAIN, ARMOR, STONE, STEEL, CRACKED, SHATTERED, GLEAM, BOMB = GLEAM + 3, GIFT = BOMB + 6 };

static float bevel(int x, int y) {
    if (x == WIDTH - 1 || y == HEIGHT - 1) return -0.75f;
    if (x == WIDTH - 2 || y == HEIGHT - 2) return -0.3f;
    if (y == 0) return 0.55f;
    if (x == 0) return 0.3f;
    return y < 4 ? 0.16f : y < 7 ? 0.04f : -0.08f;
}

static koma_color plain(int x, int y) {
    return light(y == 2 && (x == 2 || x == 3 || x == 4 || x == 6) ? 0.7f : bevel(x, y));
}

// Metal caps on both ends, and a groove between them.
static koma_color armor(int x, int y) {
    int from_end = x < WIDTH / 2 ? x : WIDTH - 2 - x;
    if (from_end < 5) {
        bool is_rivet = from_end == 2 && (y == 3 || y == 7);
        return lit(0xaab4cc, is_rivet ? -0.65f : bevel(x, y));
    }
    if (from_end == 5) return light(y == HEIGHT - 1 ? -0.75f : -0.5f);
    if (from_end > 7 && (y == 4 || y == 6)) return light(-0.35f);
    return light(bevel(x, y));
}

static koma_color stone(int x, int y) {
    bool is_mortar = y == 5 || (y < 5 && x == 13) || (y > 5 && (x == 6 || x == 20));
    float grain = 0.24f * noise(x / 2, y, 1) - 0.12f;
    return light(is_mortar ? -0.45f : y == 6 ? 0.2f + grain : 0.8f * bevel(x, y) + grain);
}

static koma_color steel(int x, int y) {
    bool is_inside = x > 1 && x < WIDTH - 3 && y > 1 && y < HEIGHT - 3;
    if (is_inside)
        return (x + y) / 3 % 2 ? koma_rgb(0x1c2030) : lit(0xe8bc30, y < 4 ? 0.2f : -0.1f);
    return light(bevel(x, y));
}

static koma_color cracks(int x, int y, bool is_deep) {
    // clang-format off
    static const char *const lines[] = {
        "......2.....1.......2......",
        "......2.....1......2.......",
        ".......2.....1.....2.......",
        ".......2.....11...2........",
        "........2...1..11.2........",
        ".......2.111.....11........",
        ".....22..1.........1.......",
        "...22...1.2........1.22....",
        "........1..2........1..22..",
        ".......1...2........1......",
        "............2..............", NULL};
    // clang-format on
    char here = stencil(lines, x, y), left = stencil(lines, x - 1, y);
    if (here == '1' || (is_deep && here == '2')) return light(-0.85f);
    return left == '1' || (is_deep && left == '2') ? light(0.45f) : CLEAR;
}

static koma_color bomb(int frame, int x, int y) {
    float heat = (float)frame / 5;
    float away = fabsf((float)x - 13) / 2.2f + fabsf((float)y - 5);
    if (x == 0 || y == 0 || x == WIDTH - 2 || y == HEIGHT - 2)
        return lit(0xe84020, 0.3f * heat - 0.1f);
    if (away < 1 + 1.2f * heat) return koma_rgb(0xfff4c0);
    if (away < 2.2f + 1.4f * heat) return koma_rgb(0xffb030);
    if (away < 3.2f + 1.6f * heat) return koma_rgb(0xd83820);
    return light(x == WIDTH - 1 || y == HEIGHT - 1 ? -0.75f : 0);
}

static koma_color gift(int frame, int x, int y) {
    static const char *const mark[] = {".####.", "##..##", "...##.", "..##..",
                                       "......", "..##..", NULL};
    if (stencil(mark, x - 11, y - 2) == '#') return light(1);
    if (stencil(mark, x - 12, y - 3) == '#') return light(-0.6f);
    bool is_striped = (x + y + 8 - frame) % 8 < 3 && x < WIDTH - 2 && y < HEIGHT - 2;
    return light(bevel(x, y) + (is_striped ? 0.28f : 0));
}

koma_color paint_bricks(int frame, int x, int y) {
    if (frame >= GIFT) return gift(frame - GIFT, x, y);
    if (frame >= BOMB) return bomb(frame - BOMB, x, y);
    if (frame >= GLEAM) {
        int across = x + y - 4 - 11 * (frame - GLEAM);
        bool shines = (across >= 0 && across < 5) || across == 7;
        return shines && x < WIDTH - 1 && y < HEIGHT - 1 ? light(0.45f) : CLEAR;
    }
    switch (frame) {
    case PLAIN: return plain(x, y);
    case ARMOR: return armor(x, y);
    case STONE: return stone(x, y);
    case STEEL: return steel(x, y);
    default: return cracks(x, y, frame == SHATTERED);
    }
}
