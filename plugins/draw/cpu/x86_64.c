#include "span.h"

void koma_span_blend(const span_block *block) {
    if (block->width >= 8 && __builtin_cpu_supports("avx2"))
        koma_span_blend_avx2(block);
    else
        koma_span_blend_portable(block);
}
