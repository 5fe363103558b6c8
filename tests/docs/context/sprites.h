// What the fragments of docs/sprites.md take for granted.
typedef struct game {
    koma_sprite hero;
    koma_vec2 at;
    uint32_t walk_ms;
    bool faces_left;
} game;
koma_sheet_importer import_gif;
