// What the fragments of docs/replay.md take for granted.
extern koma_snapshot confirmed;
extern koma_tick_input guessed;
extern const uint8_t *real;
extern size_t real_size;
