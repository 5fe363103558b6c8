// A slot's files are NAME.ksave, NAME.2.ksave and so on. It uses one that it can read, or else the
// first that is free, so one that it cannot read is never written to.
#include "place.h"
#include "file.h"

#include <koma/assets.h>

enum { SPARE_FILES = 9 };

static bool read_file(koma_engine *k, const save_slot *slot, const char *path, koma_buffer *file) {
    koma_bytes bytes;
    koma_error error;
    if (koma_file_read(koma_engine_allocator(k), path, KOMA_SAVE_LIMIT, &bytes, &error)) {
        *file = (koma_buffer){bytes.data, bytes.size, bytes.size};
        if (koma_save_file_check(k, slot, file, &error)) return true;
        koma_free(koma_engine_allocator(k), bytes.data);
        koma_error_set(&error, "%s: %s", path, error.message);
    }
    koma_log(k, KOMA_LOG_WARNING, "%s; the file is left as it is", error.message);
    return false;
}

static uint64_t version_of(const koma_buffer *file) {
    koma_reader body = koma_save_file_body(file);
    return koma_read_number(&body);
}

// Several can be read when one was out of reach for a while, or was too new for the game then run.
static bool is_ahead(const save_place *a, const save_place *b) {
    if (!b->bytes.count) return true;
    if (version_of(&a->bytes) != version_of(&b->bytes))
        return version_of(&a->bytes) > version_of(&b->bytes);
    return koma_file_stat(a->path.text).modified_ns >= koma_file_stat(b->path.text).modified_ns;
}

save_place koma_save_place(koma_engine *k, const save_slot *slot) {
    save_place best = {.any_unreadable = false};
    bool any_unreadable = false;
    for (unsigned number = 1; number <= SPARE_FILES; number++) {
        koma_path name = number == 1 ? koma_path_format("%s.ksave", slot->name)
                                     : koma_path_format("%s.%u.ksave", slot->name, number);
        save_place next = {.any_unreadable = false};
        koma_error error;
        if (!koma_user_path(k, name.text, &next.path, &error)) {
            koma_log(k, KOMA_LOG_WARNING, "there is nowhere to save: %s", error.message);
            break;
        }
        if (!koma_file_stat(next.path.text).exists) {
            if (!best.path.text[0]) best = next;
        } else if (!read_file(k, slot, next.path.text, &next.bytes)) {
            any_unreadable = true;
        } else if (is_ahead(&next, &best)) {
            koma_free(koma_engine_allocator(k), best.bytes.items);
            best = next;
        } else {
            koma_free(koma_engine_allocator(k), next.bytes.items);
        }
    }
    best.any_unreadable = any_unreadable;
    return best;
}
