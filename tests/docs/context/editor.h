// What the fragments of docs/editor.md take for granted.
#include "animation.h"

extern bool struck;
