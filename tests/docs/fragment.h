// What comes before each fragment of the manual. blocks.awk says how they are put together.
#include <koma/koma.h>

#include <stdio.h>
#include <string.h>

// A fragment leaves out the code that would use these.
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"

extern koma_engine *k;
extern koma_task *t;
extern struct game *g;
