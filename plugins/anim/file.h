// Where a loaded set came from.
#ifndef ANIM_FILE_H
#define ANIM_FILE_H

#include "actors.h"

#include <koma/anim_load.h>

struct anim_file {
    koma_anim_def *def;
    koma_sprite sprite;
    koma_json json; // kept to build from again when the art changes; empty if the tags are the set
    bool is_asset;
};

#endif
