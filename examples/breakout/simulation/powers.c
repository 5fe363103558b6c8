// The game's own power-ups. They use nothing that an add-on could not.
#include "simulation.h"

static void widen(breakout_tuning *tuning) { tuning->paddle_width *= 1.6f; }
static void slow(breakout_tuning *tuning) { tuning->ball_speed *= 0.7f; }
static void arm(breakout_tuning *tuning) { tuning->shoots = true; }
static void ignite(breakout_tuning *tuning) { tuning->burns = true; }
static void glue(breakout_tuning *tuning) { tuning->catches = true; }
static void shield(breakout_tuning *tuning) { tuning->has_barrier = true; }

static void gamble(breakout_tuning *tuning) {
    tuning->paddle_width *= 0.7f;
    tuning->score *= 3;
}

static void split(koma_engine *k) { KOMA_SERVICE(k, breakout_game, split_balls)->split_balls(k); }
static void revive(koma_engine *k) { KOMA_SERVICE(k, breakout_game, add_life)->add_life(k); }

// clang-format off
#define POWER(...) {KOMA_PROVIDES(breakout_power), __VA_ARGS__}

static const breakout_power powers[] = {
    //    name       letter  colour              weight ms
    POWER("Multi",   'M', {56, 204, 216, 255},  22, .caught = split),
    POWER("Wide",    'W', {64, 128, 244, 255},  16, 20000, widen),
    POWER("Laser",   'L', {238, 66, 96, 255},   14, 8000, arm),
    POWER("Fire",    'F', {250, 140, 48, 255},  12, 7000, ignite),
    POWER("Barrier", 'B', {172, 100, 240, 255}, 10, 15000, shield),
    POWER("Slow",    'S', {150, 170, 200, 255}, 8, 10000, slow),
    POWER("Catch",   'C', {72, 200, 104, 255},  8, 14000, glue),
    POWER("Triple",  '3', {232, 190, 40, 255},  7, 14000, gamble),
    POWER("Life",    '+', {250, 110, 190, 255}, 3, .caught = revive),
};
// clang-format on

void powers_start(koma_engine *k) {
    for (size_t i = 0; i < KOMA_COUNT(powers); i++) koma_service_add(k, &powers[i].service);
}
