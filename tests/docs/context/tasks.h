// What the fragments of docs/tasks.md take for granted.
#include "animation.h"
