// What the fragments of docs/drawing.md take for granted.
typedef struct game {
    koma_texture ship, light;
    koma_vec2 at, lamp;
    float angle;
    int score;
} game;
