// `koma replay GAME FILE --verify` for the game that is linked in. Takes its folder and the file.
#include "replay.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    replay_job job = {.launch = {.game = koma_plugin_entry(), .headless = true}, .path = argv[2]};
    koma_bytes bytes;
    koma_error error;
    bool ready = koma_launch_folder(&job.launch, argv[1], &error) &&
                 koma_launch_set(&job.launch, "replay.always", "false", &error) &&
                 koma_file_read(NULL, job.path, KOMA_RECORDING_LIMIT, &bytes, &error) &&
                 koma_recording_open(&job.recording, bytes.data, bytes.size, &error);
    // Once a task has run, Emscripten no longer sees what main returns.
    exit(ready ? replay_verify(&job) : koma_launch_report(&error));
}
