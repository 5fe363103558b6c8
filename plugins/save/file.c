#include "file.h"

#include <koma/assets.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <string.h>

static const char magic[] = "KOMA-SAV";
enum { MAGIC_SIZE = sizeof magic - 1, FORMAT = 1, CHECKSUM_SIZE = 8 };

bool koma_save_file_make(koma_engine *k, const save_slot *slot, koma_buffer *file,
                         koma_error *error) {
    koma_writer out = {koma_engine_allocator(k), file, false};
    koma_write_bytes(&out, magic, MAGIC_SIZE);
    koma_write_number(&out, FORMAT);
    koma_write_text(&out, koma_game_name(k));
    koma_write_number(&out, slot->version);
    koma_transfer transfer = {.kind = KOMA_TRANSFER_SAVE};
    if (slot->part && !koma_serial_write(out.allocator, file, slot->type, slot->part))
        out.failed = true;
    if (!slot->part && !koma_state_export(k, &transfer, file))
        return koma_error_set(error, "%s", transfer.error.message);
    koma_write_bytes(&out, &(uint64_t){0}, CHECKSUM_SIZE);
    if (out.failed) return koma_error_set(error, "out of memory");
    return file->count <= KOMA_SAVE_LIMIT ||
           koma_error_set(error, "the state is over the limit of %d MB", KOMA_SAVE_LIMIT >> 20);
}

static uint64_t checksum(const koma_buffer *file) {
    return XXH64(file->items, file->count - CHECKSUM_SIZE, 0);
}

void koma_save_file_seal(koma_buffer *file) {
    uint64_t sum = checksum(file);
    memcpy(file->items + file->count - CHECKSUM_SIZE, &sum, CHECKSUM_SIZE);
}

static koma_reader after_magic(const koma_buffer *file) {
    return (koma_reader){file->items + MAGIC_SIZE, file->count - MAGIC_SIZE - CHECKSUM_SIZE, false};
}

koma_reader koma_save_file_body(const koma_buffer *file) {
    koma_reader in = after_magic(file);
    koma_read_number(&in);
    koma_read_text(&in);
    return in;
}

bool koma_save_file_check(koma_engine *k, const save_slot *slot, const koma_buffer *file,
                          koma_error *error) {
    if (file->count < MAGIC_SIZE + CHECKSUM_SIZE || memcmp(file->items, magic, MAGIC_SIZE) != 0)
        return koma_error_set(error, "it is damaged, or not a komaloop save");
    koma_reader in = after_magic(file);
    uint64_t format = koma_read_number(&in), sum = checksum(file);
    if (format > FORMAT) return koma_error_set(error, "a newer engine saved it");
    const char *game = koma_read_text(&in);
    uint64_t version = koma_read_number(&in);
    if (in.failed || memcmp(file->items + file->count - CHECKSUM_SIZE, &sum, CHECKSUM_SIZE) != 0)
        return koma_error_set(error, "it is damaged");
    if (strcmp(game, koma_game_name(k)) != 0) return koma_error_set(error, "another game saved it");
    if (version > slot->version)
        return koma_error_set(error, "a newer game saved it (version %llu; this is %lu)",
                              (unsigned long long)version, (unsigned long)slot->version);
    if (slot->part) return koma_serial_read(in.data, in.size, slot->type, NULL, error);
    koma_transfer transfer = {.kind = KOMA_TRANSFER_SAVE};
    return koma_state_fits(k, &transfer, in.data, in.size) ||
           koma_error_set(error, "%s", transfer.error.message);
}

uint64_t koma_save_file_stamp(const koma_buffer *file) {
    return file->items && file->count ? XXH64(file->items, file->count, 0) : 0;
}

uint64_t koma_save_file_stamp_at(const char *path) {
    FILE *file = koma_file_open(path, "rb", NULL);
    if (!file) return 0;
    XXH64_state_t digest;
    XXH64_reset(&digest, 0);
    uint8_t piece[16 << 10];
    while (!feof(file) && !ferror(file))
        XXH64_update(&digest, piece, fread(piece, 1, sizeof piece, file));
    fclose(file);
    return XXH64_digest(&digest);
}
