// What the fragments of docs/animation.md take for granted.
typedef struct game {
    koma_actor hero, foe;
} game;
typedef struct {
    koma_actor actor;
} boss_args;
enum { FLOOR = 160 };
extern koma_actor actor;
extern const koma_rect walls[];
extern size_t wall_count;
void fire_ring(koma_task *t, koma_actor actor);
