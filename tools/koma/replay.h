// What the files of `koma replay` share.
#ifndef TOOLS_KOMA_REPLAY_H
#define TOOLS_KOMA_REPLAY_H

#include <koma/launch.h>
#include <koma/replay.h>

typedef struct {
    koma_launch launch;
    const char *path;
    koma_recording recording;
    bool verify;
    const char *frames; // a folder
    uint64_t from, every;
} replay_job;

// Checks that the game repeats, and that it is the recorded one. Returns the exit status.
int replay_verify(const replay_job *job);

// The seek bar and its keys, for an engine that is playing a recording.
const koma_plugin *replay_viewer_plugin(void);

#endif
