// The host's side of saving. A slot's file is read once, and its latest bytes stay in memory, so a
// load never waits for the disk or for a write that is under way.
#include "file.h"
#include "place.h"

#include <koma/assets.h>
#include <koma/loop.h>
#include <koma/setting.h>
#include <koma/thread.h>

#include <string.h>

const char *const koma_save_store_needs[] = {"assets", NULL};

typedef struct {
    koma_buffer latest; // empty when there is no save
    char *path;         // of its file; NULL if none can be used
    uint64_t stamp;     // of that file, when it was last read or written here
    uint32_t folder_key;
    uint32_t looks; // for a file, since a write last found its file as expected
    bool is_read, is_dirty, unreadable, failed;
} stored_slot;

// The thread has all of this to itself from its start to its join.
typedef struct {
    koma_path path;
    koma_buffer bytes; // empty to erase
    uint64_t stamp;    // what the file must be for the write to go ahead, and then what it is
    koma_error error;
    bool tidies, ok, displaced;
} write_job;

typedef struct save_store {
    stored_slot slots[KOMA_MAX_SLOTS];
    koma_buffer scratch;
    koma_thread thread;
    write_job job;
    stored_slot *writing;
    char first_load[32];
    bool has_written;
    bool is_live; // a live tick has run, so this is somebody's game and not a playback
} save_store;

static uint32_t folder_key(koma_engine *k) {
    koma_path path;
    return koma_user_path(k, "slot", &path, NULL) ? koma_name_key(path.text) : 0;
}

// Returns the save that the file holds, for the caller to keep or free.
static koma_buffer find_file(koma_engine *k, saves *self, size_t index) {
    stored_slot *stored = &self->store->slots[index];
    save_place place = koma_save_place(k, &self->slots[index]);
    const koma_allocator *allocator = koma_engine_allocator(k);
    koma_free(allocator, stored->path);
    stored->path = place.path.text[0] ? koma_text_copy(allocator, place.path.text) : NULL;
    stored->stamp = koma_save_file_stamp(&place.bytes);
    stored->unreadable = place.any_unreadable;
    return place.bytes;
}

static stored_slot *stored_at(koma_engine *k, saves *self, size_t index) {
    stored_slot *stored = &self->store->slots[index];
    if (stored->is_read) return stored;
    stored->is_read = true;
    stored->folder_key = folder_key(k);
    stored->latest = find_file(k, self, index);
    return stored;
}

static void fail(koma_engine *k, saves *self, stored_slot *stored, const char *cause) {
    stored->failed = true;
    koma_refuse(k, "cannot save to the slot %s: %s", self->slots[stored - self->store->slots].name,
                cause);
}

static void write_job_file(void *user) {
    write_job *job = user;
    if (job->tidies) koma_file_remove_drafts(job->path.text);
    job->displaced = koma_file_stat(job->path.text).exists &&
                     (!job->stamp || koma_save_file_stamp_at(job->path.text) != job->stamp);
    if (job->displaced) return;
    if (job->bytes.count) koma_save_file_seal(&job->bytes);
    job->ok = job->bytes.count
                  ? koma_file_write(job->path.text, job->bytes.items, job->bytes.count, &job->error)
                  : koma_file_remove(job->path.text, &job->error);
    if (job->ok) job->stamp = koma_save_file_stamp(&job->bytes);
}

static void begin_write(koma_engine *k, saves *self, size_t index) {
    save_store *store = self->store;
    stored_slot *stored = &store->slots[index];
    write_job *job = &store->job;
    stored->is_dirty = false;
    if (!stored->path) koma_free(koma_engine_allocator(k), find_file(k, self, index).items);
    job->bytes.count = 0;
    koma_writer copy = {koma_engine_allocator(k), &job->bytes, false};
    koma_write_bytes(&copy, stored->latest.items, stored->latest.count);
    if (copy.failed || !stored->path) {
        fail(k, self, stored, copy.failed ? "out of memory" : "it has no file that can be used");
        return;
    }
    job->path = koma_path_format("%s", stored->path);
    job->stamp = stored->stamp;
    job->tidies = !store->has_written;
    store->has_written = true;
    store->writing = stored;
    koma_thread_start(&store->thread, write_job_file, job);
}

// A file that something else has changed is judged afresh, as it would be at a start.
static void end_write(koma_engine *k, saves *self, stored_slot *stored) {
    enum { MOST_LOOKS = 8 };
    const write_job *job = &self->store->job;
    if (job->displaced && stored->looks++ < MOST_LOOKS) {
        koma_buffer theirs = find_file(k, self, (size_t)(stored - self->store->slots));
        koma_free(koma_engine_allocator(k), theirs.items);
        stored->is_dirty = true;
        return;
    }
    stored->looks = 0;
    stored->stamp = job->stamp;
    if (job->displaced || !job->ok)
        fail(k, self, stored, job->displaced ? "its file keeps changing" : job->error.message);
}

// Collects a write that is done, and begins the next. Saves that came meanwhile become one.
static void pump(koma_engine *k, saves *self, bool wait) {
    save_store *store = self->store;
    do {
        if (store->writing && !wait && koma_thread_busy(&store->thread)) return;
        koma_thread_join(&store->thread);
        if (store->writing) end_write(k, self, store->writing);
        size_t first = store->writing ? (size_t)(store->writing - store->slots) + 1 : 0;
        store->writing = NULL;
        for (size_t i = 0; i < self->slot_count && !store->writing; i++) {
            size_t index = (first + i) % self->slot_count;
            if (store->slots[index].is_dirty) begin_write(k, self, index);
        }
    } while (wait && store->writing);
}

static void forget(koma_engine *k, stored_slot *stored) {
    koma_free(koma_engine_allocator(k), stored->latest.items);
    koma_free(koma_engine_allocator(k), stored->path);
    *stored = (stored_slot){.is_read = false};
}

// The folder may have changed since the slot was read, as when a bot takes over from the player.
static stored_slot *about_to_change(koma_engine *k, saves *self, size_t index) {
    stored_slot *stored = stored_at(k, self, index);
    if (stored->folder_key == folder_key(k)) return stored;
    pump(k, self, true);
    forget(k, stored);
    return stored_at(k, self, index);
}

static void save(koma_engine *k, saves *self, size_t index) {
    stored_slot *stored = about_to_change(k, self, index);
    koma_buffer *scratch = &self->store->scratch;
    koma_error error;
    scratch->count = 0;
    if (!koma_save_file_make(k, &self->slots[index], scratch, &error)) {
        fail(k, self, stored, error.message);
        return;
    }
    koma_buffer older = stored->latest;
    stored->latest = *scratch;
    *scratch = older;
    stored->is_dirty = true;
    stored->failed = false;
    pump(k, self, false);
}

static void erase(koma_engine *k, saves *self, size_t index) {
    stored_slot *stored = about_to_change(k, self, index);
    if (!stored->latest.count) return;
    stored->latest.count = 0;
    stored->is_dirty = true;
    pump(k, self, false);
}

static void post(koma_engine *k, saves *self, const char *channel, size_t index, const void *data,
                 size_t size) {
    koma_writer out = {koma_engine_allocator(k), &self->store->scratch, false};
    out.bytes->count = 0;
    koma_write_text(&out, self->slots[index].name);
    koma_write_bytes(&out, data, size);
    if (out.failed)
        koma_refuse(k, "out of memory");
    else
        koma_post(k, channel, out.bytes->items, out.bytes->count);
}

static void load(koma_engine *k, saves *self, size_t index) {
    const stored_slot *stored = stored_at(k, self, index);
    if (!stored->latest.count) {
        koma_refuse(k, "the slot %s has no save to load", self->slots[index].name);
        return;
    }
    koma_reader body = koma_save_file_body(&stored->latest);
    post(k, self, SAVE_POST_LOAD, index, body.data, body.size);
}

static void on_cue(koma_engine *k, void *user, void *arg) {
    const koma_message *cue = arg;
    size_t index =
        koma_save_find(user, koma_read_text(&(koma_reader){cue->data, cue->size, false}));
    if (index == KOMA_MAX_SLOTS) return;
    if (strcmp(cue->channel, SAVE_CUE_SAVE) == 0) save(k, user, index);
    if (strcmp(cue->channel, SAVE_CUE_LOAD) == 0) load(k, user, index);
    if (strcmp(cue->channel, SAVE_CUE_ERASE) == 0) erase(k, user, index);
}

// The flags are compared every time, because a rewind takes them back and leaves the disk.
static void on_sample(koma_engine *k, void *user, void *arg) {
    (void)arg;
    saves *self = user;
    for (size_t i = 0; i < self->slot_count; i++) {
        if (!self->slots[i].owner) continue;
        const stored_slot *stored = stored_at(k, self, i);
        uint8_t status = (uint8_t)((stored->latest.count ? SLOT_EXISTS : 0) |
                                   (stored->unreadable ? SLOT_UNREADABLE : 0) |
                                   (stored->failed ? SLOT_FAILED : 0));
        unsigned flags = self->state->flags[i];
        if ((flags & (SLOT_STATUS | SLOT_PRIMED)) == (status | SLOT_PRIMED)) continue;
        post(k, self, SAVE_POST_STATUS, i, &status, 1);
        if (!(flags & SLOT_PRIMED) && self->slots[i].part && stored->latest.count) load(k, self, i);
    }
}

static void on_ticked(koma_engine *k, void *user, void *arg) {
    saves *self = user;
    if (((const koma_tick_input *)arg)->mode == KOMA_TICK_LIVE) self->store->is_live = true;
    if (self->store->writing) pump(k, self, false);
}

static void on_host(koma_engine *k, void *user, void *arg) {
    (void)arg;
    if (((saves *)user)->store->writing) pump(k, user, false);
}

static void on_ready(koma_engine *k, void *user, void *arg) {
    (void)arg;
    saves *self = user;
    const char *name = self->store->first_load;
    // When this plugin restarts in a running game, the load has happened, and is in the log.
    if (!*name || koma_loop_measure(k).frames) return;
    size_t index = koma_save_find(self, name);
    if (index == KOMA_MAX_SLOTS)
        koma_refuse(k, "save.load: the game has no slot called \"%s\"", name);
    else
        load(k, self, index);
}

static void on_finish(koma_engine *k, void *user, void *arg) {
    (void)arg;
    saves *self = user;
    for (size_t i = 0; i < self->slot_count && self->store->is_live && !koma_exit_status(k); i++)
        if (self->slots[i].owner && self->state->flags[i] & SLOT_ON_EXIT) save(k, self, i);
    pump(k, self, true);
}

void koma_save_wait(koma_engine *k) {
    saves *self = koma_plugin_data(k, koma_save_plugin(), KOMA_HOST, __func__);
    if (self) pump(k, self, true);
}

void koma_save_store_start(koma_engine *k, saves *self) {
    save_store *store = self->store = koma_alloc(koma_engine_allocator(k), 1, sizeof *store);
    if (!store) {
        koma_refuse(k, "out of memory");
        return;
    }
    koma_setting_add(k, &(koma_setting){"save.load", "A slot to load before the first tick",
                                        .text = store->first_load,
                                        .text_size = sizeof store->first_load});
    koma_cue_listen(k, SAVE_CUE_SAVE, on_cue, self);
    koma_cue_listen(k, SAVE_CUE_LOAD, on_cue, self);
    koma_cue_listen(k, SAVE_CUE_ERASE, on_cue, self);
    koma_hook_add(k, KOMA_ON_SAMPLE, on_sample, self, 0);
    koma_hook_add(k, KOMA_ON_TICKED, on_ticked, self, 0);
    koma_hook_add(k, KOMA_ON_HOST, on_host, self, 0);
    koma_hook_add(k, KOMA_ON_READY, on_ready, self, 0);
    koma_hook_add(k, KOMA_ON_FINISH, on_finish, self, 0);
}

void koma_save_store_stop(koma_engine *k, saves *self) {
    save_store *store = self->store;
    if (!store) return;
    pump(k, self, true);
    const koma_allocator *allocator = koma_engine_allocator(k);
    for (size_t i = 0; i < self->slot_count; i++) forget(k, &store->slots[i]);
    koma_free(allocator, store->scratch.items);
    koma_free(allocator, store->job.bytes.items);
    koma_free(allocator, store);
}
