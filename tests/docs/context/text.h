// What the fragments of docs/text.md take for granted.
typedef struct game {
    int level;
} game;
