// What the fragments of docs/loop.md take for granted.
typedef struct game {
    koma_motion ship;
    koma_texture art;
    int bullets;
} game;
extern koma_vec2 next, spawn;
void wait_for_events_until(int64_t deadline_ns);
