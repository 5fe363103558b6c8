// What the fragments of docs/scenes.md take for granted.
typedef struct game game;
extern koma_vec2 at;
void title_draw(koma_engine *k, const void *state);
void play_tick(koma_engine *k, void *state);
void play_draw(koma_engine *k, const void *state);
