// What the fragments of docs/porting.md take for granted.
#include "../../../examples/firmware/board/board.h"

extern const koma_plugin game;
extern koma_error error;
