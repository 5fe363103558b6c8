#include "sweep.h"

uint64_t koma_anim_sweep(anim_group *groups, size_t count) {
    return anim_sweep_narrow(groups, count);
}
