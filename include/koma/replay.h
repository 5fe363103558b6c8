// The `replay` plugin: the log of this run's input and hashes, and moving about in it.
//
// The log is a recording (koma/recording.h). It is kept in memory, and streamed to the file that
// `replay.record` names. It follows the game: after koma_replay_seek or koma_snapshot_restore, the
// next tick replaces all that came after. Everything here is for the host world, between ticks.
#ifndef KOMA_REPLAY_H
#define KOMA_REPLAY_H

#include <koma/plugin.h>
#include <koma/recording.h>

KOMA_BEGIN_C

KOMA_API const koma_plugin *koma_replay_plugin(void);
// The `rewind` plugin, which gives koma_replay_seek a command and a key.
KOMA_API const koma_plugin *koma_rewind_plugin(void);

// In ticks played, as koma_place counts them.
typedef struct koma_replay_status {
    uint64_t tick;        // where the game is
    uint64_t first, last; // what a seek can reach
    uint64_t indexed;     // up to here a seek is quick
    size_t history_bytes;
    const char *desync; // the first hash that came out differently, as a message; or NULL
} koma_replay_status;

KOMA_API koma_replay_status koma_replay_measure(koma_engine *k);
// The log so far, valid until the next tick or call here. Its `data` is NULL when none is kept.
KOMA_API koma_recording koma_replay_log(koma_engine *k);
// Puts the game where it was at `tick`, or the nearest that it can reach: restores a snapshot, and
// runs the logged input from there in silence. Refused when `replay.history_mb` allows none.
KOMA_API bool koma_replay_seek(koma_engine *k, uint64_t tick);

// Makes the loop's ticks come from a recording, whose bytes must outlive the engine. For an engine
// that was made with its settings and has not ticked. Another game's recording is refused.
KOMA_API bool koma_replay_play(koma_engine *k, const koma_recording *recording);
// Spends about `ns` on snapshots further on in that recording. False once there is no more to do.
KOMA_API bool koma_replay_index(koma_engine *k, int64_t ns);
// Logs a warning for each plugin, asset or setting that is not as recorded, and counts them.
// Another game's recording is refused, with -1.
KOMA_API int koma_replay_compare(koma_engine *k, const koma_recording *recording);

// Says that the game was changed from outside its input, as by an editor. The log notes `reason`
// and the state, from which a replay goes on, and history starts afresh. A plugin that starts or
// stops, an asset that changes and koma_state_import are noticed without this.
KOMA_API void koma_replay_mark(koma_engine *k, const char *reason);

typedef struct koma_rerun {
    uint64_t ticks;
    bool differs;
    uint64_t tick;     // the first hashes to differ were taken after this many ticks
    koma_error report; // names them; with `replay.check_ticks=1` it is one tick
} koma_rerun;

// Runs the input of `recording` again in silence, on today's code, and makes that the log and the
// history. `recording` may be koma_replay_log's; copy its bytes first to be able to undo. It sets
// the tick number and random stream back, then calls `restart`, which must bring all other
// state back to its start. False if that does, or if the game fails on the way.
KOMA_API bool koma_replay_rerun(koma_engine *k, const koma_recording *recording,
                                bool (*restart)(koma_engine *k, void *user), void *user,
                                koma_rerun *result);
// Makes a copy of an earlier koma_replay_log the log again, for a game that has been put back to
// its end by other means. It is marked as changed there.
KOMA_API bool koma_replay_resume(koma_engine *k, const koma_recording *recording);

KOMA_END_C

#endif
