// What the fragments of docs/saves.md take for granted.
typedef struct game {
    struct {
        int32_t best;
    } scores;
} game;
extern const koma_type scores_type;
