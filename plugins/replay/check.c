// A check holds six bytes for each block that is in use: two of its name's key, four of its hash.
// That names the plugin that differs without a table of blocks, which a reload would outdate.
#include "format.h"

#include <stdio.h>
#include <string.h>

enum { KEY_SIZE = 2 };

// False for a block that is all zeros.
static bool make_entry(const koma_block *block, uint8_t entry[CHECK_ENTRY_SIZE]) {
    uint32_t key = koma_name_key(block->name);
    uint64_t hash = koma_block_hash(block);
    memcpy(entry, &key, KEY_SIZE);
    memcpy(entry + KEY_SIZE, &hash, CHECK_ENTRY_SIZE - KEY_SIZE);
    return hash != 0;
}

void koma_check_write(koma_engine *k, koma_writer *out) {
    const koma_block *block;
    uint8_t entry[CHECK_ENTRY_SIZE];
    for (size_t i = 0; (block = koma_block_at(k, i)); i++)
        if (make_entry(block, entry)) koma_write_bytes(out, entry, sizeof entry);
}

// Looks for an entry that begins with these bytes, from the one at `hint` on.
static bool holds(koma_tick_input hashes, size_t hint, const uint8_t *entry, size_t size) {
    size_t count = hashes.size / CHECK_ENTRY_SIZE;
    for (size_t i = 0; i < count; i++)
        if (memcmp(hashes.data + (hint + i) % count * CHECK_ENTRY_SIZE, entry, size) == 0)
            return true;
    return false;
}

static void add_name(char *names, size_t size, const char *name) {
    size_t used = strlen(names);
    snprintf(names + used, size - used, "%s%s", used ? ", " : "", name);
}

// A block that is all zeros here differs if the check has an entry under its name.
static void name_culprits(koma_engine *k, koma_tick_input hashes, char *names, size_t size) {
    const koma_block *block;
    const char *named = NULL;
    for (size_t i = 0; (block = koma_block_at(k, i)); i++) {
        uint8_t entry[CHECK_ENTRY_SIZE];
        bool differs = make_entry(block, entry) ? !holds(hashes, 0, entry, sizeof entry)
                                                : holds(hashes, 0, entry, KEY_SIZE);
        if (!differs || block->plugin == named) continue;
        named = block->plugin;
        bool is_core = strcmp(block->name, "koma") == 0;
        add_name(names, size, is_core ? "koma (the random stream or tick number)" : named);
    }
    if (!named) add_name(names, size, "a plugin that is off");
}

static bool matches(koma_engine *k, koma_tick_input hashes) {
    size_t found = 0;
    const koma_block *block;
    uint8_t entry[CHECK_ENTRY_SIZE];
    for (size_t i = 0; (block = koma_block_at(k, i)); i++)
        if (make_entry(block, entry) && !holds(hashes, found++, entry, sizeof entry)) return false;
    return found * CHECK_ENTRY_SIZE == hashes.size;
}

bool koma_check_compare(koma_engine *k, const koma_recording *recording, uint64_t tick,
                        koma_tick_input hashes, koma_error *error) {
    if (matches(k, hashes)) return true;
    char names[256] = "", when[64] = "before the first tick";
    name_culprits(k, hashes, names, sizeof names);
    unsigned long long last = tick - 1, first = last - last % recording->check_ticks;
    if (tick && first == last) snprintf(when, sizeof when, "in tick %llu", last);
    if (tick && first != last) snprintf(when, sizeof when, "in ticks %llu to %llu", first, last);
    return koma_error_set(error, "the game leaves the recording %s: the state of %s differs", when,
                          names);
}
