// The replay plugin's host data, and what its files share.
#ifndef KOMA_REPLAY_INTERNAL_H
#define KOMA_REPLAY_INTERNAL_H

#include "format.h"

#include <koma/file.h>
#include <koma/replay.h>

// A recording as it is written.
typedef struct {
    koma_buffer bytes;
    koma_recording view; // of those bytes
    uint32_t seen[512];  // by hash, the offset of an earlier input that may come again
    bool failed;         // memory ran out, or the limit was reached
} replay_log;

// Each of these appends at `place`, which is the log's end, and moves it on.
void koma_log_begin(koma_engine *k, replay_log *log, koma_place *place, uint32_t check_ticks);
void koma_log_input(koma_engine *k, replay_log *log, koma_place *place, koma_tick_input input);
void koma_log_check(koma_engine *k, replay_log *log, koma_place *place);
void koma_log_change(koma_engine *k, replay_log *log, koma_place *place, const char *reason);
// Without `hashed` the state is not looked at, for an end that comes when plugins have stopped.
void koma_log_end(koma_engine *k, replay_log *log, koma_place *place, bool hashed);
// Makes `place` the log's end.
void koma_log_cut(replay_log *log, koma_place place);

// Appends the messages that list the game, its plugins, assets and settings.
void koma_manifest_write(koma_engine *k, koma_writer *out);
// Starts a message, whose data is all that is written until koma_write_size_at gets the result.
size_t koma_message_begin(koma_writer *out, const char *channel);
bool koma_manifest_same_game(koma_engine *k, const koma_recording *recording);

// A file that follows the log.
typedef struct {
    FILE *file;
    koma_path path;
    size_t written;
    bool lost; // a write failed
} replay_file;

bool koma_replay_file_open(replay_file *file, const char *path, koma_error *error);
// Opens the file in the player's folder that always holds the latest run.
void koma_replay_file_open_latest(koma_engine *k, replay_file *file);
// Hands the system what the file lacks, so that it is there after a crash.
void koma_replay_file_flush(koma_engine *k, replay_file *file, const koma_buffer *bytes);
void koma_replay_file_cut(koma_engine *k, replay_file *file, size_t size);
void koma_replay_file_close(replay_file *file);

typedef struct {
    uint64_t tick;
    koma_snapshot snapshot;
} replay_key;

// Snapshots in tick order, within a budget.
typedef struct {
    KOMA_ARRAY(replay_key) keys;
    koma_snapshot spare;
    size_t bytes;
    int32_t budget_mb;
    bool even; // all of the run matters alike; otherwise what is near the present matters most
} replay_history;

// The last key at or before `tick`, or NULL.
const replay_key *koma_history_find(const replay_history *history, uint64_t tick);
// Keeps the present state as that of `tick`, and thins out the rest to fit.
void koma_history_keep(koma_engine *k, replay_history *history, uint64_t tick);
void koma_history_drop_from(koma_engine *k, replay_history *history, uint64_t tick);
void koma_history_free(koma_engine *k, replay_history *history);

// The log was cut back to `tick`, for the `serial`th time.
typedef struct {
    uint64_t serial, tick;
} replay_cut;

typedef enum { REPLAY_IDLE, REPLAY_LOGGING, REPLAY_PLAYING, REPLAY_OVER } replay_mode;

enum { RECORD_FILE, LATEST_FILE, REPLAY_FILES };

typedef struct {
    replay_mode mode;
    bool seeking;        // ticks come from the log, as they do when playing
    bool own_import;     // the state is being replaced by the recording itself
    bool rerunning;      // files wait for the end
    bool has_run_live;   // the file of the latest run has been opened, if there is to be one
    koma_place place;    // where the game is
    replay_log log;      // when playing, only its view is used
    koma_buffer old_log; // the one that is being run again
    size_t plugins;      // how many were on at the last look
    char change[128];    // what has changed since the last tick, or ""
    koma_error desync;

    // Cuts that a snapshot from before them must be checked against, rising in both fields.
    KOMA_ARRAY(replay_cut) cuts;
    uint64_t cut_serial, change_serial;

    replay_history history;
    koma_snapshot bookmark;
    uint64_t indexed;

    replay_file files[REPLAY_FILES];
    koma_path record_path;
    int32_t check_ticks;
    bool always;
} replay;

// A snapshot is kept this often, until the budget thins them.
enum { KEY_TICKS = 60 };

replay *koma_replay_enter(koma_engine *k, const char *caller);
// Starts the log afresh, at the present state.
void koma_replay_begin(koma_engine *k, replay *self);
// Brings the log and the history up to date with any change since the last tick.
void koma_replay_settle(koma_engine *k, replay *self);
// Holds the state against the recording at the present place.
void koma_replay_check(koma_engine *k, replay *self);
void koma_replay_flush(koma_engine *k, replay *self);
void koma_replay_cut_files(koma_engine *k, replay *self, size_t size);

#endif
