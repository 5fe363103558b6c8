// The simulation's side: the format of posts, the state that they change, and reading it.
//
// A post is a run of records. Each has a head byte and the action's three-byte key; then, only if
// the value is not simply its direction, three bytes each of x and y. Numbers are little-endian.
#include "internal.h"

// The head: dx + 1 in bits 0 and 1, dy + 1 in 2 and 3, the player in 4 and 5, then two flags.
enum { HEAD_AGAIN = 64, HEAD_EXACT = 128, SHORT_RECORD = 4 };
enum { PRESSED = 1, RELEASED = 2, CHANGED = 4, STEPPED_X = 8, STEPPED_Y = 16 };

const char *koma_input_split(const char *name, uint32_t *player) {
    if (name[0] != 'p' || name[1] < '1' || name[1] > '0' + KOMA_MAX_PLAYERS || name[2] != '.')
        return name;
    *player = (uint32_t)(name[1] - '1');
    return name + 3;
}

input_id koma_input_id(const char *name, uint32_t player) {
    uint32_t key = koma_name_key(koma_input_split(name, &player));
    return (input_id){player, (key ^ key >> 24) & 0xffffff};
}

static void put_three(uint8_t *bytes, uint32_t number) {
    for (int i = 0; i < 3; i++) bytes[i] = (uint8_t)(number >> 8 * i);
}

static uint32_t get_three(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
}

size_t koma_input_encode(const input_change *change, uint8_t *record) {
    input_value value = change->value;
    bool exact = value.x != value.dx * INPUT_UNIT || value.y != value.dy * INPUT_UNIT;
    record[0] = (uint8_t)((value.dx + 1) | (value.dy + 1) << 2 | (int)change->id.player << 4 |
                          (change->again ? HEAD_AGAIN : 0) | (exact ? HEAD_EXACT : 0));
    put_three(record + 1, change->id.key);
    if (!exact) return SHORT_RECORD;
    put_three(record + 4, (uint32_t)(value.x + INPUT_LIMIT));
    put_three(record + 7, (uint32_t)(value.y + INPUT_LIMIT));
    return INPUT_RECORD_MAX;
}

// Returns the record's size, or 0 if it is damaged.
static size_t decode(const uint8_t *record, size_t available, input_change *change) {
    int head = record[0], dx = (head & 3) - 1, dy = (head >> 2 & 3) - 1;
    size_t size = head & HEAD_EXACT ? INPUT_RECORD_MAX : SHORT_RECORD;
    if (size > available || dx > 1 || dy > 1) return 0;
    *change = (input_change){
        .id = {(uint32_t)head >> 4 & 3, get_three(record + 1)},
        .value = {dx * INPUT_UNIT, dy * INPUT_UNIT, (int16_t)dx, (int16_t)dy},
        .again = head & HEAD_AGAIN,
    };
    if (head & HEAD_EXACT) {
        change->value.x = (int32_t)get_three(record + 4) - INPUT_LIMIT;
        change->value.y = (int32_t)get_three(record + 7) - INPUT_LIMIT;
    }
    return size;
}

static void set_value(input_held *held, input_value to) {
    input_value from = held->value;
    if (!input_is_down(from) && input_is_down(to)) held->edges |= PRESSED;
    if (input_is_down(from) && !input_is_down(to)) held->edges |= RELEASED;
    if (to.x != from.x || to.y != from.y) held->edges |= CHANGED;
    if (to.dx != from.dx) held->edges |= STEPPED_X;
    if (to.dy != from.dy) held->edges |= STEPPED_Y;
    held->value = to;
}

static void apply(input_state *state, const input_change *change) {
    input_player *player = &state->players[change->id.player];
    input_held *held = input_held_find(player, change->id.key);
    if (!held) {
        if (player->count >= KOMA_MAX_HELD_ACTIONS) return;
        held = &player->held[player->count++];
        *held = (input_held){.key = change->id.key};
    }
    if (change->again) set_value(held, (input_value){0});
    set_value(held, change->value);
}

void koma_input_on_post(koma_engine *k, void *state, void *message) {
    (void)k;
    const koma_message *post = message;
    input_change change;
    for (size_t at = 0, size; at < post->size; at += size) {
        size = decode(post->data + at, post->size - at, &change);
        if (!size) return;
        apply(state, &change);
    }
}

// Actions at rest leave the list, so that the state is all zeros whenever nothing is held.
void koma_input_on_tick_end(koma_engine *k, void *state, void *arg) {
    (void)k, (void)arg;
    for (size_t p = 0; p < KOMA_MAX_PLAYERS; p++) {
        input_player *player = &((input_state *)state)->players[p];
        uint32_t kept = 0;
        for (size_t i = 0; i < input_held_count(player); i++) {
            input_held held = player->held[i];
            held.edges = 0;
            player->held[i] = (input_held){0};
            if (!input_same(held.value, (input_value){0})) player->held[kept++] = held;
        }
        player->count = kept;
    }
}

static const input_held *look_up(koma_engine *k, int player, const char *name, const char *caller) {
    static const input_held at_rest = {0};
    input_state *state = koma_plugin_state(k, koma_input_plugin(), KOMA_ANY_WORLD, caller);
    if (!state) return &at_rest;
    if (player < 0 || player >= KOMA_MAX_PLAYERS || !name) {
        koma_misuse(k, "%s needs an action's name, and a player from 0 to %d", caller,
                    KOMA_MAX_PLAYERS - 1);
        return &at_rest;
    }
    input_id id = koma_input_id(name, (uint32_t)player);
    const input_held *held = input_held_find(&state->players[id.player], id.key);
    if (held) return held;
    koma_input_check_name(k, name, id.key);
    return &at_rest;
}

static koma_vec2 value_of(const input_held *held) {
    return koma_xy((float)held->value.x / INPUT_UNIT, (float)held->value.y / INPUT_UNIT);
}

static koma_vec2 vector_of(const input_held *held) {
    koma_vec2 value = value_of(held);
    return koma_vec2_dot(value, value) > 1 ? koma_vec2_normalize(value) : value;
}

static int sign(int number) { return (number > 0) - (number < 0); }

bool koma_input_down(koma_engine *k, const char *action) {
    return input_is_down(look_up(k, 0, action, __func__)->value);
}

bool koma_input_pressed(koma_engine *k, const char *action) {
    return look_up(k, 0, action, __func__)->edges & PRESSED;
}

bool koma_input_released(koma_engine *k, const char *action) {
    return look_up(k, 0, action, __func__)->edges & RELEASED;
}

float koma_input_axis(koma_engine *k, const char *action) {
    return koma_clamp(value_of(look_up(k, 0, action, __func__)).x, -1, 1);
}

koma_vec2 koma_input_vector(koma_engine *k, const char *action) {
    return vector_of(look_up(k, 0, action, __func__));
}

koma_vec2 koma_input_pointer(koma_engine *k) {
    return value_of(look_up(k, 0, "pointer", __func__));
}

koma_action koma_input_action(koma_engine *k, int player, const char *action) {
    const input_held *held = look_up(k, player, action, __func__);
    int x = sign(held->value.dx), y = sign(held->value.dy);
    return (koma_action){
        .down = x || y,
        .pressed = held->edges & PRESSED,
        .released = held->edges & RELEASED,
        .changed = held->edges & CHANGED,
        .value = value_of(held),
        .vector = vector_of(held),
        .x = x,
        .y = y,
        .step_x = held->edges & STEPPED_X ? x : 0,
        .step_y = held->edges & STEPPED_Y ? y : 0,
    };
}
