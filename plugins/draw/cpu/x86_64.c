#include "span.h"

void koma_span_blend(const span_block *block) {
    if (block->mode == SPAN_CUTOUT && block->tint == SPAN_WHITE &&
        __builtin_cpu_supports("avx512f"))
        koma_span_cut_out_avx512(block);
    else if (block->width >= 8 && __builtin_cpu_supports("avx2"))
        koma_span_blend_avx2(block);
    else
        koma_span_blend_portable(block);
}
