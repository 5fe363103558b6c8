// What Breakout does with files. Nothing in this folder runs in a tick.
#ifndef BREAKOUT_HOST_H
#define BREAKOUT_HOST_H

#include "view/view.h"

#include <koma/file.h>
#include <koma/recording.h>

// levels.c: the level files, which are read again when they change.
typedef struct {
    koma_engine *k;
    breakout_setup *setup; // has their names and texts
    koma_path folder;
    koma_error error;
} level_shelf;

bool levels_start(koma_engine *k, level_shelf *shelf, breakout_setup *setup);
void levels_stop(level_shelf *shelf);

// demo.c: the recording that plays behind the title.
typedef struct {
    stage *stage;
    koma_bytes bytes;
    koma_recording recording;
    koma_place place;
} demo_player;

void demo_start(koma_engine *k, demo_player *demo, stage *s);
void demo_stop(koma_engine *k, demo_player *demo);

#endif
