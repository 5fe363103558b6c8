// The engine's blocks as bytes: for each, its name, its form and its sized contents.
#include <koma/plugin.h>
#include <koma/serial.h>

#include <string.h>

enum { ZEROS, DESCRIBED, PLAIN };

static bool takes(const koma_engine *k, const koma_transfer *transfer, const koma_block *block) {
    if (transfer->plugin && strcmp(transfer->plugin, block->plugin) != 0) return false;
    const koma_plugin *owner = koma_plugin_find(k, block->plugin);
    return transfer->kind != KOMA_TRANSFER_SAVE || !owner || !(owner->flags & KOMA_PLUGIN_UNSAVED);
}

static bool undescribed(koma_transfer *transfer, const koma_block *block) {
    return koma_error_set(&transfer->error,
                          "the state of %s has no description: list its fields with KOMA_TYPE, and "
                          "give that as a game's .type or a plugin's .state_type",
                          block->name);
}

static bool export_block(koma_writer *out, koma_transfer *transfer, const koma_block *block) {
    unsigned form = block->type ? DESCRIBED : koma_block_hash(block) ? PLAIN : ZEROS;
    if (form == PLAIN && transfer->kind == KOMA_TRANSFER_SAVE) return undescribed(transfer, block);
    koma_write_text(out, block->name);
    koma_write_number(out, form);
    size_t start = out->bytes->count;
    if (form == PLAIN) koma_write_bytes(out, block->memory, block->size);
    if (block->type && !koma_serial_write(out->allocator, out->bytes, block->type, block->memory))
        out->failed = true;
    koma_write_size_at(out, start);
    return !out->failed || koma_error_set(&transfer->error, "out of memory");
}

bool koma_state_export(koma_engine *k, koma_transfer *transfer, koma_buffer *bytes) {
    transfer->error = (koma_error){.is_usage = false};
    if (!koma_world_check(k, KOMA_HOST, __func__))
        return koma_error_set(&transfer->error, "%s", koma_last_error(k));
    koma_hook_run(k, KOMA_ON_EXPORT, transfer);
    if (transfer->error.message[0]) return false;

    koma_writer out = {koma_engine_allocator(k), bytes, false};
    size_t start = bytes->count;
    const koma_block *block;
    for (size_t i = 0; (block = koma_block_at(k, i)); i++) {
        if (!takes(k, transfer, block) || export_block(&out, transfer, block)) continue;
        bytes->count = start;
        return false;
    }
    return true;
}

// `memory` is NULL to check only.
static bool import_block(koma_transfer *transfer, const koma_block *block, uint64_t form,
                         koma_reader contents, void *memory) {
    if (form == DESCRIBED && block->type)
        return koma_serial_read(contents.data, contents.size, block->type, memory,
                                &transfer->error);
    if (form == DESCRIBED || (form == PLAIN && transfer->kind == KOMA_TRANSFER_SAVE))
        return undescribed(transfer, block);
    if (form == PLAIN && (block->type || contents.size != block->size))
        return koma_error_set(&transfer->error,
                              "the state of %s has changed, and had no description to follow",
                              block->name);
    if (memory && form == PLAIN) memcpy(memory, contents.data, block->size);
    if (memory && form == ZEROS && !block->type) memset(memory, 0, block->size);
    return true;
}

static bool import_blocks(koma_engine *k, koma_transfer *transfer, koma_reader in, bool change) {
    while (in.size) {
        const koma_block *block = koma_block_find(k, koma_read_text(&in));
        uint64_t form = koma_read_number(&in);
        koma_reader contents = koma_read_sized(&in);
        if (in.failed || form > PLAIN)
            return koma_error_set(&transfer->error, "the data is damaged");
        if (block && takes(k, transfer, block) &&
            !import_block(transfer, block, form, contents, change ? block->memory : NULL))
            return false;
    }
    return true;
}

static bool import_layers(koma_engine *k, koma_transfer *transfer, koma_reader in, bool change) {
    const koma_buffer *defaults = transfer->defaults;
    return (!defaults ||
            import_blocks(k, transfer, (koma_reader){defaults->items, defaults->count, false},
                          change)) &&
           import_blocks(k, transfer, in, change);
}

bool koma_state_fits(koma_engine *k, koma_transfer *transfer, const void *bytes, size_t size) {
    return import_layers(k, transfer, (koma_reader){bytes, size, false}, false);
}

bool koma_state_import(koma_engine *k, koma_transfer *transfer, const void *bytes, size_t size) {
    if (!koma_world_check(k, KOMA_SIM | KOMA_HOST, __func__))
        return koma_error_set(&transfer->error, "%s", koma_last_error(k));
    if (!koma_state_fits(k, transfer, bytes, size)) return false;
    koma_hook_run(k, KOMA_ON_IMPORT, transfer);
    import_layers(k, transfer, (koma_reader){bytes, size, false}, true);
    koma_hook_run(k, KOMA_ON_IMPORTED, transfer);
    return true;
}
