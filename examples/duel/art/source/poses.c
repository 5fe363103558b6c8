// Every frame of a fighter, in the order of the tags in hero.json and rival.json.
#include "paint.h"

enum { IDLE_FRAMES = 6, STRIDE_FRAMES = 8, CYCLE_FRAMES = IDLE_FRAMES + 2 * STRIDE_FRAMES };

// clang-format off
static const pose keyed[POSE_COUNT - CYCLE_FRAMES] = {
    // hip     lean  near foot  far foot   sword hand free hand  sword wind  swing
    // jump, fall
    {{0, -17},    6, {-3, 0},   {5, -8},   {-5, 7},   {7, -4},    150, 0.1f,    0, false},
    {{0, -17},   10, {-3, -5},  {5, -9},   {-6, 5},   {7, -2},    165, 0.3f,    0, false},
    {{0, -17},    2, {-5, -4},  {5, -3},   {-8, 1},   {8, -3},    195, 1.3f,    0, false},
    {{0, -17},    0, {-4, -2},  {5, -1},   {-8, -1},  {8, -5},    205, 1.5f,    0, false},
    // cut: down from over the shoulder
    {{-2, -14}, -10, {-8, 0},   {7, 0},    {-6, -6},  {7, 3},    -145, 0.3f,    0, false},
    {{3, -12},   22, {-9, 0},   {11, 0},   {10, 3},   {-8, 4},     22, 0.9f,  115, false},
    {{4, -11},   28, {-9, 0},   {11, 0},   {7, 7},    {-9, 2},     38, 0.7f,   28, false},
    {{2, -13},   16, {-8, 0},   {10, 0},   {6, 8},    {-6, 6},     28, 0.4f,    0, false},
    // lift: back up from the ground
    {{0, -11},   26, {-9, 0},   {8, 0},    {-5, 8},   {6, 5},     160, 0.4f,    0, false},
    {{4, -15},    4, {-7, 0},   {9, 0},    {10, -3},  {-8, 5},    -48, 0.9f, -105, false},
    {{4, -16},   -6, {-5, -1},  {9, 0},    {10, -5},  {-8, 4},    -72, 0.6f,  -28, false},
    {{2, -14},    4, {-7, 0},   {9, 0},    {10, 1},   {-6, 6},    -55, 0.4f,    0, false},
    // thrust
    {{-3, -12},  -6, {-10, 0},  {7, 0},    {-8, 4},   {8, 2},      -4, 0.3f,    0, false},
    {{-4, -10},   8, {-11, 0},  {7, 0},    {-10, 3},  {9, 2},      -2, 0.5f,    0, false},
    {{5, -10},   38, {-11, -1}, {12, 0},   {11, 3},   {-10, 1},     0, 1.1f,    1, false},
    {{5, -9},    34, {-10, 0},  {13, 0},   {11, 3},   {-10, 0},     1, 0.9f,    0, false},
    {{2, -13},   14, {-8, 0},   {10, 0},   {7, 6},    {-7, 5},    -12, 0.4f,    0, false},
    // guard, and the same under a blow
    {{-1, -12},   6, {-9, 0},   {7, 0},    {10, 6},   {8, 1},     -82, 0.3f,    0, false},
    {{-3, -11},  -6, {-11, 0},  {7, 0},    {10, 4},   {8, 0},     -92, 0.0f,    0, true},
    // hurt
    {{-2, -14}, -24, {-7, 0},   {7, -2},   {3, 8},    {9, 1},      35, -0.3f,   0, true},
    {{-3, -13},  18, {-8, 0},   {5, 0},    {2, 9},    {4, 7},      30, 0.1f,    0, true},
    // thrown: flying, landing, lying, kneeling
    {{0, -18},  -38, {9, -8},   {12, -14}, {6, 7},    {9, -4},     10, -0.8f,   0, true},
    {{2, -13},  -68, {15, -9},  {15, -17}, {4, 8},    {5, -8},     -5, -1.2f,   0, true},
    {{5, -5},   -80, {19, -5},  {16, -9},  {6, 4},    {1, -8},    -12, 0.8f,    0, true},
    {{5, -4},   -84, {21, 0},   {16, 0},   {8, 3},    {8, -1},      0, 1.0f,    0, true},
    {{-2, -7},   26, {-11, 0},  {6, 0},    {9, 0},    {2, 8},      50, 0.1f,    0, false},
    // dive: a cut in the air
    {{0, -17},   -8, {-4, -6},  {6, -9},   {-5, -7},  {7, 2},    -150, 0.8f,    0, false},
    {{2, -17},   30, {-8, -7},  {2, -5},   {8, 7},    {-8, 0},     58, 1.3f,  150, false},
    // cheer
    {{0, -16},   -3, {-4, 0},   {5, 0},    {-8, -7},  {4, 7},    -102, 0.8f,    0, false},
    {{0, -16},   -4, {-4, 0},   {5, 0},    {-8, -8},  {4, 7},    -100, 1.0f,    0, false},
};
// clang-format on

static pose idle(float phase) {
    float breath = roundf(koma_sin(phase) * 0.7f);
    return (pose){.hip = {0, -14 + koma_max(breath, 0)},
                  .lean = 6,
                  .near_foot = {-7, 0},
                  .far_foot = {7, 0},
                  .sword_hand = {6, 8 + koma_min(breath, 0)},
                  .free_hand = {6, 5},
                  .sword = -27 + breath * 2,
                  .wind = 0.42f};
}

// On the ground a foot goes back at an even pace, so that it need not slide.
static koma_vec2 foot(float phase, float reach, float lift) {
    float turn = fmodf(phase / KOMA_PI, 2);
    if (turn <= 1) return koma_xy(reach * (1 - 2 * turn), 0);
    return koma_xy(-reach * koma_cos(phase - KOMA_PI), lift * koma_sin(phase));
}

static pose walk(float phase) {
    return (pose){.hip = {0, -15 - roundf(fabsf(koma_sin(phase)) * 0.8f)},
                  .lean = 6,
                  .near_foot = foot(phase, 7, 3.5f),
                  .far_foot = foot(phase + KOMA_PI, 7, 3.5f),
                  .sword_hand = {4 - koma_cos(phase) * 1.5f, 9},
                  .free_hand = {2 + koma_cos(phase) * 4, 8},
                  .sword = -16,
                  .wind = 0.55f};
}

static pose run(float phase) {
    float flight = roundf(fabsf(koma_cos(phase)) * 2);
    koma_vec2 rise = {-1, -flight};
    return (pose){.hip = {1, -13 - flight},
                  .lean = 26,
                  .near_foot = koma_vec2_add(foot(phase, 12, 8), rise),
                  .far_foot = koma_vec2_add(foot(phase + KOMA_PI, 12, 8), rise),
                  .sword_hand = {-8 - koma_cos(phase), 6},
                  .free_hand = {3 + koma_cos(phase) * 5, 5},
                  .sword = 168,
                  .wind = 1};
}

pose pose_at(int index) {
    if (index >= CYCLE_FRAMES) return keyed[index - CYCLE_FRAMES];
    if (index < IDLE_FRAMES) return idle(KOMA_TAU * (float)index / IDLE_FRAMES);
    int step = index - IDLE_FRAMES;
    float phase = KOMA_TAU * (float)(step % STRIDE_FRAMES) / STRIDE_FRAMES;
    return step < STRIDE_FRAMES ? walk(phase) : run(phase);
}
