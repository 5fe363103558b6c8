// The files that follow the log.
#include "internal.h"

#include <koma/assets.h>

#include <errno.h>
#include <string.h>

bool koma_replay_file_open(replay_file *file, const char *path, koma_error *error) {
    koma_replay_file_close(file);
    *file =
        (replay_file){koma_file_open(path, "wb", error), koma_path_format("%s", path), 0, false};
    return file->file != NULL;
}

void koma_replay_file_close(replay_file *file) {
    if (file->file) fclose(file->file);
    file->file = NULL;
}

// Starting the game again is the first thing that anyone does after a crash. The file is
// renamed, which works on a full disk too.
static void keep_if_crashed(koma_engine *k, const char *latest) {
    const koma_allocator *allocator = koma_engine_allocator(k);
    koma_bytes bytes;
    koma_recording last;
    koma_path kept;
    if (!koma_file_read(allocator, latest, KOMA_RECORDING_LIMIT, &bytes, NULL)) return;
    if (koma_recording_open(&last, bytes.data, bytes.size, NULL) && !last.finished &&
        koma_user_path(k, "crashed.krec", &kept, NULL) && koma_file_move(latest, kept.text, NULL))
        koma_log(k, KOMA_LOG_INFO, "the last run did not finish; its recording is %s", kept.text);
    koma_free(allocator, bytes.data);
}

void koma_replay_file_open_latest(koma_engine *k, replay_file *file) {
    koma_path path;
    koma_error error;
    if (koma_user_path(k, "latest.krec", &path, &error)) {
        keep_if_crashed(k, path.text);
        // Removed first, since another copy of the game may still be writing to it.
        if (koma_file_remove(path.text, &error) && koma_replay_file_open(file, path.text, &error))
            return;
    }
    koma_log(k, KOMA_LOG_WARNING, "this run is not recorded to a file: %s", error.message);
}

static void give_up(koma_engine *k, replay_file *file) {
    koma_log(k, KOMA_LOG_WARNING, "%s: the recording stops here: %s", file->path.text,
             strerror(errno));
    file->lost = true;
    koma_replay_file_close(file);
}

void koma_replay_file_flush(koma_engine *k, replay_file *file, const koma_buffer *bytes) {
    if (!file->file || file->written >= bytes->count) return;
    size_t size = bytes->count - file->written;
    if (fwrite(bytes->items + file->written, 1, size, file->file) != size || fflush(file->file))
        give_up(k, file);
    file->written = bytes->count;
}

void koma_replay_file_cut(koma_engine *k, replay_file *file, size_t size) {
    if (!file->file || file->written <= size) return;
    if (!koma_file_truncate(file->file, size)) give_up(k, file);
    file->written = size;
}
