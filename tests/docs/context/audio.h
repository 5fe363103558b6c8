// What the fragments of docs/audio.md take for granted.
typedef struct game {
    koma_sound jump, theme;
} game;
