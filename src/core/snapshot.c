#include "core/core.h"

#include <string.h>

void *koma_snapshot_put(koma_engine *k, koma_snapshot *snapshot, size_t size) {
    if (!koma_array_reserve(&k->allocator, &snapshot->bytes, size)) {
        snapshot->incomplete = true;
        return NULL;
    }
    snapshot->bytes.count += size;
    return snapshot->bytes.items + snapshot->bytes.count - size;
}

const void *koma_snapshot_take(koma_snapshot *snapshot, size_t size) {
    snapshot->cursor += size;
    return snapshot->bytes.items + snapshot->cursor - size;
}

// Jumping over less than this costs more than copying it.
enum { WORTH_SKIPPING = 512 };

// Ends the span that began at `*start` with the live items of each large list in the struct.
static bool plan_lists(koma_engine *k, const koma_type *type, uint8_t *base, uint8_t **start) {
    for (size_t i = 0; i < type->field_count; i++) {
        const koma_field *field = &type->fields[i];
        if (field->size < WORTH_SKIPPING) continue;
        uint8_t *items = base + field->offset;
        if (field->length_back) {
            koma_span *span = koma_array_push(&k->allocator, &k->spans);
            if (!span) return false;
            *span = (koma_span){*start, (size_t)(items - *start), items - field->length_back,
                                koma_field_item_size(field), koma_field_capacity(field)};
            *start = items + field->size;
        } else if (field->type && field->type->size == field->size) {
            if (!plan_lists(k, field->type, items, start)) return false;
        }
    }
    return true;
}

static bool plan_block(koma_engine *k, const koma_block *block) {
    uint8_t *start = block->memory, *end = start + block->size;
    if (block->type && !plan_lists(k, block->type, block->memory, &start)) return false;
    if (start == end) return true;
    koma_span *span = koma_array_push(&k->allocator, &k->spans);
    if (span) *span = (koma_span){.start = start, .size = (size_t)(end - start)};
    return span != NULL;
}

// The plan for all the blocks is kept until they change.
static bool plan(koma_engine *k, const char *const *without) {
    if (k->spans_are_whole && !without) return true;
    k->spans_are_whole = false;
    k->spans.count = 0;
    const koma_block *block;
    for (size_t i = 0; (block = koma_block_at(k, i)); i++)
        if (!koma_names_include(without, block->plugin) && !plan_block(k, block))
            return koma_core_out_of_memory(k);
    k->spans_are_whole = !without;
    return true;
}

static size_t live_size(const koma_span *span) {
    uint32_t length;
    if (!span->length) return span->size;
    memcpy(&length, span->length, sizeof length);
    return span->size + (length < span->capacity ? length : span->capacity) * span->item_size;
}

// A list's length may lie in the span that it sizes, so the snapshot holds that span's size.
static void save_spans(koma_engine *k, koma_snapshot *snapshot) {
    const koma_span *first = k->spans.items, *end = first + k->spans.count;
    size_t total = 0;
    for (const koma_span *span = first; span < end; span++)
        total += live_size(span) + (span->length ? sizeof(size_t) : 0);
    uint8_t *out = koma_snapshot_put(k, snapshot, total);
    for (const koma_span *span = first; out && span < end; span++) {
        size_t size = live_size(span);
        if (span->length) out = (uint8_t *)memcpy(out, &size, sizeof size) + sizeof size;
        if (size) memcpy(out, span->start, size);
        out += size;
    }
}

static size_t restore_spans(const koma_engine *k, const uint8_t *bytes) {
    const uint8_t *in = bytes;
    for (const koma_span *span = k->spans.items, *end = span + k->spans.count; span < end; span++) {
        size_t size = span->size;
        if (span->length) {
            memcpy(&size, in, sizeof size);
            in += sizeof size;
        }
        if (size) memcpy(span->start, in, size);
        in += size;
    }
    return (size_t)(in - bytes);
}

static uint64_t layout_of(const koma_engine *k, const koma_snapshot *snapshot) {
    if (!snapshot->without) return k->layout;
    uint64_t layout = 0;
    for (size_t i = 0; i < k->members.count; i++) {
        const koma_member *member = k->members.items[i];
        if (!koma_names_include(snapshot->without, member->name))
            layout = layout * UINT32_MAX + member->started_at;
    }
    return layout;
}

bool koma_snapshot_save(koma_engine *k, koma_snapshot *snapshot) {
    if (!koma_world_check(k, KOMA_HOST, __func__) || !plan(k, snapshot->without)) return false;
    snapshot->bytes.count = 0;
    snapshot->engine = k;
    snapshot->layout = layout_of(k, snapshot);
    snapshot->tick = k->state->tick;
    snapshot->incomplete = false;
    save_spans(k, snapshot);
    koma_list_run(k, k->hot.snapshot, snapshot);
    return !snapshot->incomplete || koma_core_out_of_memory(k);
}

bool koma_snapshot_restore(koma_engine *k, const koma_snapshot *snapshot) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return false;
    if (snapshot->engine != k || snapshot->incomplete)
        return koma_refuse(k, "this engine did not save that snapshot");
    if (snapshot->layout != layout_of(k, snapshot))
        return koma_refuse(k, "the plugins have changed since that snapshot");
    if (!plan(k, snapshot->without)) return false;
    koma_snapshot reader = *snapshot;
    reader.cursor = restore_spans(k, snapshot->bytes.items);
    koma_list_run(k, k->hot.restore, &reader);
    koma_list_run(k, k->hot.restored, NULL);
    return true;
}

void koma_snapshot_free(koma_engine *k, koma_snapshot *snapshot) {
    koma_free(&k->allocator, snapshot->bytes.items);
    *snapshot = (koma_snapshot){.engine = NULL};
}
