// The two fighters: one jointed figure in two costumes, with heads drawn pixel by pixel.
#include "paint.h"

#include <string.h>

enum { CELL_WIDTH = 104, CELL_HEIGHT = 72, GROUND = 68, COLUMNS = 8, HEAD_SIZE = 16 };

typedef struct {
    const char *file;
    const char *head[HEAD_SIZE];
    ramp hair, coat, trousers, boots, trim, streamer, blade, skin;
    uint32_t eye, smear;
    float blade_length, coat_length;
    bool has_ponytail; // in place of a scarf
} costume;

// Hair: d h H. Trim: b B. Skin: t s. Eyes: i lash, w white, e iris.
// clang-format off
static const costume costumes[] = {
    {"hero.png",
     {"................",
      ".....h...h......",
      "..h..hh.hHh..h..",
      "..hhhHHhHHhhhh..",
      "...hhHHHHHHHhh..",
      "ddhhhhHHhhHHhhh.",
      ".ddhhhhhhhhhhhhh",
      "..dhhhhhhdhhdhh.",
      "ddddhhdhdtdhtdhh",
      ".dddhdtdiitdii.h",
      "..ddtdsswesswe..",
      ".dddtssswesswe..",
      "...ddtssssssss..",
      "....d.tsssstss..",
      ".......ttssss...",
      "................"},
     .hair = {0x8a3324, 0xd0622b, 0xf7a04a}, .coat = {0x24468f, 0x3574d4, 0x6db4f5},
     .trousers = {0xa598a8, 0xe3d9d0, 0xfff8ea}, .boots = {0x4d2a2a, 0x7d4630, 0xb06e3f},
     .trim = {0xb57a26, 0xf2c14e, 0xfff0a0}, .streamer = {0x9c1f3c, 0xe03c4a, 0xff7a66},
     .blade = {0x7f93b8, 0xcfe0f2, 0xffffff}, .skin = {0xdb9275, 0xffcfa5, 0xffcfa5},
     .eye = 0x1f4f8f, .smear = 0x8fdcff, .blade_length = 21, .coat_length = 4},
    {"rival.png",
     {".......B.....B..",
      ".......Bb....Bb.",
      ".....hhBbhhh.Bb.",
      "...hhHHbbHHhhbb.",
      "..hhHHHHHHHHhhh.",
      ".dhhhHHhhhhHhhh.",
      ".dhhhhhhhhhhhhhh",
      ".ddhhhhhdhhhdhhh",
      ".ddhhhhdttdhtdhh",
      ".ddhhdhiiishii.h",
      "..ddtdhswesswe.h",
      "..ddtdhsssssss..",
      "...dddhsssssss..",
      "....d.hssstts...",
      "......dttsss....",
      "................"},
     .hair = {0x8b82b0, 0xc9c6e3, 0xffffff}, .coat = {0x17494f, 0x1f7a72, 0x45b596},
     .trousers = {0x2a2440, 0x423a60, 0x62598a}, .boots = {0x2a2440, 0x524a75, 0x8c85b3},
     .trim = {0xb57a26, 0xe8a53c, 0xffe08a}, .streamer = {0x8b82b0, 0xc9c6e3, 0xffffff},
     .blade = {0x8e4fb8, 0xe0a8f5, 0xfff0ff}, .skin = {0xc98f92, 0xf7d9c9, 0xf7d9c9},
     .eye = 0xd6203f, .smear = 0xff7ac8, .blade_length = 24, .coat_length = 8,
     .has_ponytail = true},
};
// clang-format on

// One frame in the making. Parts are painted alone, then stamped on with an outline.
typedef struct {
    koma_image cell, part;
    const costume *wear;
    pose pose;
    koma_vec2 ground, hip, shoulder, neck;
    float flutter;
} figure;

static ramp shaded(ramp colors) { return (ramp){colors.dark, colors.dark, colors.base}; }

// Where two bones of one length meet, and in `end` as far as they reach.
static koma_vec2 joint(koma_vec2 root, koma_vec2 *end, float bone, float side) {
    koma_vec2 line = koma_vec2_sub(*end, root), way = koma_vec2_normalize(line);
    float half = koma_min(koma_vec2_length(line) / 2, bone);
    float bend = side * sqrtf(bone * bone - half * half);
    *end = koma_vec2_add(root, koma_vec2_scale(way, 2 * half));
    return koma_xy(root.x + way.x * half + way.y * bend, root.y + way.y * half - way.x * bend);
}

static void paint_leg(figure *f, bool near) {
    koma_vec2 foot = near ? f->pose.near_foot : f->pose.far_foot;
    koma_vec2 root = koma_vec2_add(f->hip, koma_xy(near ? -1 : 1, 0));
    koma_vec2 ankle = koma_vec2_add(f->ground, koma_xy(foot.x, foot.y - 2.5f));
    koma_vec2 knee = joint(root, &ankle, 7, 1);
    ramp cloth = near ? f->wear->trousers : shaded(f->wear->trousers);
    koma_vec2 cuff = koma_vec2_lerp(knee, ankle, 0.45f);
    capsule(&f->part, root, knee, 2.9f, 2.3f, cloth);
    capsule(&f->part, knee, cuff, 2.3f, 2, cloth);
    capsule(&f->part, cuff, ankle, 2.2f, 1.7f, f->wear->boots);
    float toe = f->pose.lean < -30 ? -60 : foot.y < -2 ? 45 : 6;
    capsule(&f->part, ankle, toward(ankle, toe, 3.4f), 1.7f, 1.3f, f->wear->boots);
    stamp(&f->cell, &f->part, INK);
}

static void paint_arm(figure *f, koma_vec2 root, koma_vec2 hand, ramp sleeve) {
    koma_vec2 elbow = joint(root, &hand, 5.5f, -1);
    capsule(&f->part, root, elbow, 2.2f, 1.7f, sleeve);
    capsule(&f->part, elbow, hand, 1.7f, 1.6f, sleeve);
    disc(&f->part, koma_vec2_lerp(elbow, hand, 0.65f), 1.8f, f->wear->trim.base);
    capsule(&f->part, hand, hand, 1.9f, 1.9f, f->wear->skin);
    stamp(&f->cell, &f->part, INK);
}

// Cloth or hair that hangs from `from`, and ripples in the pose's wind.
static void paint_streamer(figure *f, koma_vec2 from, int links, float from_radius, float to_radius,
                           ramp colors) {
    for (int i = 0; i < links; i++) {
        float along = (float)i / (float)links, next = (float)(i + 1) / (float)links;
        float ripple = koma_sin(f->flutter - (float)i * 0.95f) * (8 + 22 * along);
        koma_vec2 to = toward(from, 108 + f->pose.wind * 72 + ripple, 2.5f);
        to.y = koma_min(to.y, GROUND - 3);
        capsule(&f->part, from, to, koma_lerp(from_radius, to_radius, along),
                koma_lerp(from_radius, to_radius, next), colors);
        from = to;
    }
    stamp(&f->cell, &f->part, INK);
}

static void paint_torso(figure *f) {
    const costume *wear = f->wear;
    float up = f->pose.lean - 90;
    koma_vec2 waist = toward(f->hip, up, 2.5f);
    capsule(&f->part, waist, toward(f->hip, up, -0.5f), 3.6f, 4.4f, wear->coat);
    capsule(&f->part, waist, toward(f->hip, up, 7.5f), 3.6f, 4.4f, wear->coat);
    capsule(&f->part, toward(waist, up + 90, 2), toward(f->shoulder, up + 90, 2.5f), 0.6f, 0.6f,
            flat(wear->trim.base));
    capsule(&f->part, toward(waist, up - 90, 3), toward(waist, up + 90, 3), 1, 1,
            flat(wear->boots.dark));
    disc(&f->part, toward(waist, up + 90, 2), 1.1f, wear->trim.light);
    stamp(&f->cell, &f->part, INK);
    capsule(&f->part, toward(f->neck, up - 90, 3), toward(f->neck, up + 100, 2.5f), 2, 1.8f,
            wear->has_ponytail ? wear->boots : wear->streamer);
    stamp(&f->cell, &f->part, INK);
}

static void paint_head(figure *f, koma_vec2 center) {
    static const char letters[] = "dhHbBtsiwe";
    const costume *wear = f->wear;
    uint32_t colors[] = {wear->hair.dark,  wear->hair.base, wear->hair.light, wear->trim.dark,
                         wear->trim.light, wear->skin.dark, wear->skin.base,  INK,
                         0xffffff,         wear->eye};
    if (f->pose.winces) {
        colors[7] = wear->skin.base;
        colors[8] = colors[9] = INK;
    }
    for (int y = 0; y < HEAD_SIZE; y++)
        for (int x = 0; x < HEAD_SIZE; x++) {
            const char *letter = strchr(letters, wear->head[y][x]);
            if (!letter) continue;
            // A shut eye is one row of the open one.
            bool lower_eye = strchr("we", *letter) && strchr("we", wear->head[y - 1][x]);
            uint32_t color =
                f->pose.winces && lower_eye ? wear->skin.base : colors[letter - letters];
            int across = x - HEAD_SIZE / 2, down = y - HEAD_SIZE / 2;
            bool lying = f->pose.lean < -60;
            plot(&f->part, (int)roundf(center.x) + (lying ? down : across),
                 (int)roundf(center.y) + (lying ? -across : down), color);
        }
    stamp(&f->cell, &f->part, INK);
}

static void paint_sword(figure *f, koma_vec2 hand) {
    float angle = f->pose.sword, length = f->wear->blade_length;
    koma_vec2 guard = toward(hand, angle, 3), taper = toward(guard, angle, length - 4);
    capsule(&f->part, toward(hand, angle, -3.5f), guard, 1, 1, f->wear->trim);
    capsule(&f->part, guard, taper, 1.45f, 1.3f, f->wear->blade);
    capsule(&f->part, taper, toward(guard, angle, length), 1.3f, 0.5f, f->wear->blade);
    capsule(&f->part, toward(guard, angle - 90, 3), toward(guard, angle + 90, 3), 1, 1,
            f->wear->trim);
    stamp(&f->cell, &f->part, INK);
}

// A crescent that is widest at the blade, or for a thrust, streaks along it.
static void paint_smear(figure *f, koma_vec2 hand) {
    float angle = f->pose.sword, swing = f->pose.swing, length = f->wear->blade_length + 3;
    koma_vec2 tip = toward(hand, angle, length + 2);
    for (int side = -1; swing == 1 && side <= 1; side += 2) {
        capsule(&f->cell, tip, toward(tip, 180 + 13 * (float)side, 30), 2, 0.3f,
                flat(f->wear->smear));
        capsule(&f->cell, tip, toward(tip, 180 + 13 * (float)side, 18), 1.2f, 0.3f, flat(0xffffff));
    }
    koma_vec2 center = toward(hand, angle, -7);
    for (int i = 0; fabsf(swing) > 1 && i < CELL_WIDTH * GROUND; i++) {
        int x = i % CELL_WIDTH, y = i / CELL_WIDTH;
        koma_vec2 out = koma_vec2_sub(koma_xy((float)x + 0.5f, (float)y + 0.5f), center);
        float age = remainderf(angle - koma_vec2_angle(out) * 180 / KOMA_PI, 360) / swing;
        float depth = length + 8 - koma_vec2_length(out);
        float width = (1 - age) * koma_min(fabsf(swing) / 7, 15);
        if (age < 0 || depth < 0 || depth > width) continue;
        plot(&f->cell, x, y, depth < width * 0.5f ? 0xffffff : f->wear->smear);
    }
}

static void paint_figure(figure *f) {
    const costume *wear = f->wear;
    float up = f->pose.lean - 90;
    f->hip = koma_vec2_add(f->ground, f->pose.hip);
    f->shoulder = toward(f->hip, up, 8.5f);
    f->neck = toward(f->hip, up, 11.5f);
    koma_vec2 head = toward(f->neck, f->pose.lean < -60 ? 185 : f->pose.lean / 2 - 90, 6.5f);
    koma_vec2 near = toward(f->shoulder, up - 90, 1.5f), far = toward(f->shoulder, up + 90, 1.5f);
    koma_vec2 hand = koma_vec2_add(near, f->pose.sword_hand);
    joint(near, &hand, 5.5f, -1);

    paint_smear(f, hand);
    if (wear->has_ponytail)
        paint_streamer(f, koma_vec2_add(head, koma_xy(-7, -2)), 7, 2.8f, 0.7f, wear->streamer);
    else
        paint_streamer(f, toward(f->neck, up - 90, 3), 7, 1.5f, 1.9f, wear->streamer);
    paint_arm(f, far, koma_vec2_add(far, f->pose.free_hand), shaded(wear->coat));
    paint_streamer(f, toward(f->hip, up - 60, 2.5f), (int)(wear->coat_length / 2), 2.6f, 2.9f,
                   shaded(wear->coat));
    paint_leg(f, false);
    paint_leg(f, true);
    paint_torso(f);
    paint_head(f, head);
    paint_sword(f, hand);
    paint_arm(f, near, hand, wear->coat);
}

void paint_fighters(const char *folder) {
    for (const costume *wear = costumes; wear < costumes + KOMA_COUNT(costumes); wear++) {
        koma_image sheet =
            canvas_create(COLUMNS * CELL_WIDTH, (POSE_COUNT + COLUMNS - 1) / COLUMNS * CELL_HEIGHT);
        for (int i = 0; i < POSE_COUNT; i++) {
            figure f = {canvas_create(CELL_WIDTH, CELL_HEIGHT),
                        canvas_create(CELL_WIDTH, CELL_HEIGHT),
                        wear,
                        pose_at(i),
                        .ground = {44, GROUND},
                        .flutter = KOMA_TAU * (float)i / (i < 6 ? 6.0f : 4.0f)};
            paint_figure(&f);
            koma_image_copy(&sheet, i % COLUMNS * CELL_WIDTH, i / COLUMNS * CELL_HEIGHT, &f.cell,
                            (koma_area){0, 0, CELL_WIDTH, CELL_HEIGHT});
            koma_image_free(&f.cell, NULL);
            koma_image_free(&f.part, NULL);
        }
        canvas_save(&sheet, folder, wear->file);
    }
}
