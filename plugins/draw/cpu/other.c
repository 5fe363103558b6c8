#include "span.h"

void koma_span_blend(const span_block *block) { koma_span_blend_portable(block); }
