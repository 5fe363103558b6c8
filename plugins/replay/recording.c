// Reading a recording, and playing it.
#include "format.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <string.h>

uint64_t koma_record_checksum(const uint8_t *data, size_t size) {
    return data ? XXH64(data, size, 0) : 0;
}

koma_message koma_record_find(koma_tick_input messages, const char *channel) {
    for (koma_message message; koma_message_next(&messages, &message);)
        if (strcmp(message.channel, channel) == 0) return message;
    return (koma_message){channel, NULL, 0};
}

const char *koma_record_text(koma_message message) {
    return message.size && !message.data[message.size - 1] ? (const char *)message.data : NULL;
}

bool koma_record_tame(koma_error *error) {
    for (char *c = error ? error->message : NULL; c && *c; c++)
        if ((unsigned char)*c < ' ' || *c == 0x7f) *c = '?';
    return false;
}

typedef enum { WHOLE, CUT, DAMAGED } outcome;

static outcome parse(const koma_recording *recording, koma_place *place, record *parsed) {
    size_t offset = place->offset ? (size_t)place->offset : recording->first_record;
    if (place->offset > recording->size) return CUT;
    koma_reader in = {recording->data + offset, recording->size - offset, false};
    uint64_t head = koma_read_number(&in), gap = head / RECORD_KINDS;
    record_kind kind = (record_kind)(head % RECORD_KINDS);
    uint64_t earlier = kind == RECORD_REPEAT ? koma_read_number(&in) : 0;
    koma_reader body = kind == RECORD_REPEAT ? in : koma_read_sized(&in);
    if (in.failed) return CUT;
    if (kind == RECORD_REPEAT) {
        koma_reader before = {recording->data, offset, false};
        koma_read_bytes(&before, earlier);
        body = koma_read_sized(&before);
        if (body.failed || body.size > LONGEST_REPEAT) return DAMAGED;
        kind = RECORD_INPUT;
    }
    if (gap > 2 * (uint64_t)recording->check_ticks) return DAMAGED;
    *parsed = (record){kind, {body.data, body.size, KOMA_TICK_PLAYBACK}};
    place->record_tick += gap;
    place->offset = recording->size - in.size;
    return WHOLE;
}

bool koma_record_take(const koma_recording *recording, koma_place *place, record *taken) {
    koma_place after = *place;
    if (parse(recording, &after, taken) != WHOLE || after.record_tick > place->tick) return false;
    *place = after;
    return true;
}

static bool damaged(koma_error *error, uint64_t offset) {
    return koma_error_set(error, "the recording is damaged near byte %lu", (unsigned long)offset);
}

static bool read_header(koma_recording *recording, koma_error *error) {
    koma_reader in = {recording->data, recording->size, false};
    const uint8_t *magic = koma_read_bytes(&in, RECORDING_MAGIC_SIZE);
    if (!magic || memcmp(magic, RECORDING_MAGIC, RECORDING_MAGIC_SIZE) != 0)
        return koma_error_set(error, "not a komaloop recording");
    uint64_t version = koma_read_number(&in);
    if (version > RECORDING_VERSION)
        return koma_error_set(error, "recorded by a newer engine (format %lu; this reads up to %d)",
                              (unsigned long)version, RECORDING_VERSION);
    koma_reader header = koma_read_sized(&in);
    if (in.failed) return koma_error_set(error, "the recording is cut short before its first tick");

    recording->first_record = recording->size - in.size;
    recording->manifest = (koma_tick_input){.data = header.data, .size = header.size};
    recording->game = koma_record_text(koma_record_find(recording->manifest, "game"));
    koma_message settings = koma_record_find(recording->manifest, "settings");
    recording->settings = koma_record_text(settings);
    koma_message interval = koma_record_find(recording->manifest, "check_ticks");
    koma_message_read(&interval, &recording->check_ticks, sizeof recording->check_ticks);
    bool settings_end =
        recording->settings && (settings.size == 1 || !settings.data[settings.size - 2]);
    return (version && recording->game && settings_end && recording->check_ticks &&
            recording->check_ticks <= LONGEST_CHECK_TICKS) ||
           damaged(error, RECORDING_MAGIC_SIZE);
}

// `place` is just past the note.
static bool read_note(koma_recording *recording, koma_place place, koma_tick_input note,
                      koma_error *error) {
    const char *change = koma_record_text(koma_record_find(note, "change"));
    if (change) {
        recording->change = change;
        recording->change_tick = place.record_tick;
        recording->checked_from = (size_t)place.offset;
        recording->manifest = note;
    }
    koma_message end = koma_record_find(note, "end");
    if (!end.data) return true;
    uint64_t hashes[2];
    if (!koma_message_read(&end, hashes, sizeof hashes) || place.offset != recording->size ||
        hashes[1] != koma_record_checksum(recording->data, recording->size - sizeof hashes[1]))
        return koma_error_set(error, "the recording is damaged: its checksum is wrong");
    recording->state_hash = hashes[0];
    recording->finished = true;
    return true;
}

// Damage to a record's size makes the rest look cut off, but leaves the last note where it was.
static bool has_an_end(const koma_recording *recording) {
    static const uint8_t head[] = {'e', 'n', 'd', 0, sizeof(uint64_t[2])};
    size_t size = sizeof head + sizeof(uint64_t[2]);
    return recording->size >= size &&
           memcmp(recording->data + recording->size - size, head, sizeof head) == 0;
}

bool koma_recording_open(koma_recording *recording, const void *data, size_t size,
                         koma_error *error) {
    *recording = (koma_recording){.data = data, .size = size};
    if (!read_header(recording, error)) return false;
    koma_place place = {.offset = recording->first_record};
    record next;
    for (outcome read; (read = parse(recording, &place, &next)) != CUT;) {
        if (read == DAMAGED) return damaged(error, place.offset);
        if (next.kind == RECORD_NOTE && !read_note(recording, place, next.body, error))
            return false;
    }
    if (!recording->finished && has_an_end(recording)) return damaged(error, place.offset);
    recording->size = (size_t)place.offset;
    recording->ticks = recording->whole_ticks = place.record_tick;
    // Had the run lived to its next check, that would be here.
    if (!recording->finished)
        recording->ticks += recording->check_ticks - recording->ticks % recording->check_ticks;
    return true;
}

koma_tick_input koma_recording_next(const koma_recording *recording, koma_place *place) {
    record taken;
    bool found = false;
    while (!found && koma_record_take(recording, place, &taken)) found = taken.kind == RECORD_INPUT;
    place->tick++;
    return found ? taken.body : (koma_tick_input){.mode = KOMA_TICK_PLAYBACK};
}

// A game that is as it should be is left alone, since an import cannot bring back every task.
static bool apply_change(koma_engine *k, uint64_t tick, koma_tick_input note, koma_error *error) {
    koma_message state = koma_record_find(note, "state"), hash = koma_record_find(note, "hash");
    uint64_t wanted;
    if (!state.data || !koma_message_read(&hash, &wanted, sizeof wanted) ||
        wanted == koma_state_hash(k))
        return true;
    koma_transfer transfer = {.kind = KOMA_TRANSFER_RELOAD};
    return koma_state_import(k, &transfer, state.data, state.size) ||
           koma_error_set(error, "the state recorded at tick %llu does not fit: %s",
                          (unsigned long long)tick, transfer.error.message);
}

bool koma_recording_check(koma_engine *k, const koma_recording *recording, koma_place *place,
                          koma_error *error) {
    bool same = true;
    koma_place after = *place;
    for (record taken; koma_record_take(recording, &after, &taken) && taken.kind != RECORD_INPUT;) {
        *place = after;
        bool counts = same && place->offset >= recording->checked_from;
        koma_error *report = counts ? error : NULL;
        bool good = true;
        if (taken.kind == RECORD_NOTE)
            good = apply_change(k, place->tick, taken.body, report);
        else if (counts && place->record_tick == place->tick)
            good = koma_check_compare(k, recording, place->tick, taken.body, report);
        if (counts) same = good;
    }
    return same;
}

bool koma_recording_play(koma_engine *k, const koma_recording *recording, koma_place *place,
                         koma_tick_mode mode, koma_error *error) {
    bool same = place->tick || koma_recording_check(k, recording, place, error);
    koma_tick_input input = koma_recording_next(recording, place);
    input.mode = mode;
    koma_tick_with(k, input);
    return koma_recording_check(k, recording, place, same ? error : NULL) && same;
}
