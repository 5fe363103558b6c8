// Writing a recording in memory.
#include "internal.h"

#include <string.h>

// Enough for the first quarter of an hour of most games.
enum { FIRST_ROOM = 64 << 10 };

static koma_writer open_record(koma_engine *k, replay_log *log, const koma_place *place,
                               record_kind kind) {
    koma_writer out = {koma_engine_allocator(k), &log->bytes, log->failed};
    koma_write_number(&out, (place->tick - place->record_tick) * RECORD_KINDS + kind);
    return out;
}

static void close_record(replay_log *log, koma_place *place, const koma_writer *out) {
    log->failed = out->failed || log->bytes.count > KOMA_RECORDING_LIMIT;
    if (log->failed) log->bytes.count = (size_t)place->offset;
    place->record_tick = place->tick;
    place->offset = log->view.size = log->bytes.count;
    log->view.data = log->bytes.items;
}

size_t koma_message_begin(koma_writer *out, const char *channel) {
    koma_write_text(out, channel);
    return out->bytes->count;
}

static void write_message(koma_writer *out, const char *channel, const void *data, size_t size) {
    koma_write_text(out, channel);
    koma_write_number(out, size);
    koma_write_bytes(out, data, size);
}

void koma_log_begin(koma_engine *k, replay_log *log, koma_place *place, uint32_t check_ticks) {
    *log = (replay_log){.bytes = {log->bytes.items, 0, log->bytes.capacity}};
    *place = (koma_place){0};
    koma_writer out = {koma_engine_allocator(k), &log->bytes, false};
    out.failed = !koma_array_reserve(out.allocator, &log->bytes, (size_t)FIRST_ROOM);
    koma_write_bytes(&out, RECORDING_MAGIC, RECORDING_MAGIC_SIZE);
    koma_write_number(&out, RECORDING_VERSION);
    size_t header = log->bytes.count;
    write_message(&out, "check_ticks", &check_ticks, sizeof check_ticks);
    koma_manifest_write(k, &out);
    koma_write_size_at(&out, header);
    close_record(log, place, &out);
    log->view.first_record = log->bytes.count;
    log->view.check_ticks = check_ticks;
    koma_log_check(k, log, place);
}

// The bytes are compared, so an offset from before a cut is harmless.
static bool is_at(const replay_log *log, size_t offset, koma_tick_input input) {
    return offset && offset + input.size < log->bytes.count &&
           log->bytes.items[offset] == input.size &&
           memcmp(log->bytes.items + offset + 1, input.data, input.size) == 0;
}

static void write_input(koma_engine *k, replay_log *log, koma_place *place, koma_tick_input input) {
    bool is_short = input.size <= LONGEST_REPEAT;
    uint64_t hash = is_short ? koma_record_checksum(input.data, input.size) : 0;
    uint32_t *seen = &log->seen[hash % KOMA_COUNT(log->seen)];
    bool repeats = is_short && is_at(log, *seen, input);
    koma_writer out = open_record(k, log, place, repeats ? RECORD_REPEAT : RECORD_INPUT);
    if (repeats) {
        koma_write_number(&out, *seen);
    } else {
        *seen = (uint32_t)log->bytes.count;
        koma_write_number(&out, input.size);
        koma_write_bytes(&out, input.data, input.size);
    }
    close_record(log, place, &out);
}

void koma_log_input(koma_engine *k, replay_log *log, koma_place *place, koma_tick_input input) {
    // A snapshot from a cue's listener lies between a tick and its check.
    if (place->tick - place->record_tick >= log->view.check_ticks) koma_log_check(k, log, place);
    if (input.size) write_input(k, log, place, input);
    log->view.ticks = ++place->tick;
}

void koma_log_check(koma_engine *k, replay_log *log, koma_place *place) {
    koma_writer out = open_record(k, log, place, RECORD_CHECK);
    size_t body = log->bytes.count;
    koma_check_write(k, &out);
    koma_write_size_at(&out, body);
    close_record(log, place, &out);
}

void koma_log_change(koma_engine *k, replay_log *log, koma_place *place, const char *reason) {
    koma_writer out = open_record(k, log, place, RECORD_NOTE);
    size_t body = log->bytes.count;
    write_message(&out, "change", reason, strlen(reason) + 1);
    koma_manifest_write(k, &out);
    uint64_t hash = koma_state_hash(k);
    write_message(&out, "hash", &hash, sizeof hash);

    size_t before = log->bytes.count, state = koma_message_begin(&out, "state");
    if (koma_state_export(k, &(koma_transfer){.kind = KOMA_TRANSFER_RELOAD}, &log->bytes))
        koma_write_size_at(&out, state);
    else
        log->bytes.count = before;
    koma_write_size_at(&out, body);
    close_record(log, place, &out);
    log->view.checked_from = log->bytes.count;
}

void koma_log_end(koma_engine *k, replay_log *log, koma_place *place, bool hashed) {
    if (hashed && place->tick % log->view.check_ticks) koma_log_check(k, log, place);
    koma_writer out = open_record(k, log, place, RECORD_NOTE);
    size_t body = log->bytes.count;
    uint64_t hashes[2] = {hashed ? koma_state_hash(k) : 0, 0};
    write_message(&out, "end", hashes, sizeof hashes);
    koma_write_size_at(&out, body);
    close_record(log, place, &out);
    if (log->failed) return;
    size_t summed = log->bytes.count - sizeof hashes[1];
    hashes[1] = koma_record_checksum(log->bytes.items, summed);
    memcpy(log->bytes.items + summed, &hashes[1], sizeof hashes[1]);
}

void koma_log_cut(replay_log *log, koma_place place) {
    log->bytes.count = log->view.size = (size_t)place.offset;
    log->view.ticks = place.tick;
}
