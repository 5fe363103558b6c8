// What the fragments of docs/input.md take for granted.
typedef struct game {
    koma_vec2 velocity, ships[2];
} game;
extern void *editor;
void steer(koma_vec2 *ship, koma_vec2 way);
void open_level(void *editor, const char *path);
