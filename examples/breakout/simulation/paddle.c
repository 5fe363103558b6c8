// The paddle follows whichever was used last: the keys, a gamepad or the mouse.
#include "simulation.h"

// Starting gently lets a tap make a fine adjustment.
enum { ACCELERATION = 3000 };

koma_rect breakout_paddle_rect(koma_vec2 at) {
    return koma_xywh(at.x - PADDLE_WIDTH / 2.0f, at.y, PADDLE_WIDTH, PADDLE_HEIGHT);
}

void breakout_move_paddle(koma_engine *k, breakout_paddle *paddle) {
    float seconds = koma_tick_seconds(k);
    float wanted = koma_input_axis(k, "move") * PADDLE_SPEED;
    float rate = wanted * paddle->velocity < 0 || wanted == 0 ? PADDLE_BRAKING : ACCELERATION;
    paddle->velocity = koma_approach(paddle->velocity, wanted, rate * seconds);

    koma_action pointer = koma_input_action(k, 0, "pointer");
    float x = pointer.changed ? pointer.value.x : paddle->motion.at.x + paddle->velocity * seconds;
    float inside =
        koma_clamp(x, FIELD_LEFT + PADDLE_WIDTH / 2.0f, FIELD_RIGHT - PADDLE_WIDTH / 2.0f);
    if (inside != x) paddle->velocity = 0;
    koma_motion_move(k, &paddle->motion, koma_xy(inside, PADDLE_TOP));
}
