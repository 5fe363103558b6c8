// What the fragments of docs/collision.md take for granted.
typedef struct game {
    koma_rect body;
    koma_circle ball;
    koma_vec2 velocity;
} game;
extern const koma_rect walls[];
extern size_t wall_count;
extern float gravity;
