// State hashes: XXH64 over the described bytes, with no padding.
#include "core/core.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "hashes and files are little-endian");

// Neighbouring fields are gathered into one run, so an array with no padding is one update.
typedef struct {
    XXH64_state_t digest;
    const uint8_t *run;
    size_t run_size;
    bool any_set;
} hasher;

static void flush(hasher *h) {
    if (!h->run_size) return;
    XXH64_update(&h->digest, h->run, h->run_size);
    h->any_set = h->any_set || h->run[0] || memcmp(h->run, h->run + 1, h->run_size - 1) != 0;
}

static void add_bytes(hasher *h, const uint8_t *bytes, size_t size) {
    if (!h->run || h->run + h->run_size != bytes) {
        flush(h);
        h->run = bytes;
        h->run_size = 0;
    }
    h->run_size += size;
}

// Whether every byte of the type is hashed.
static bool is_solid(const koma_type *type) {
    size_t size = 0;
    for (size_t i = 0; i < type->field_count; i++) {
        const koma_field *field = &type->fields[i];
        if (field->kind == KOMA_KIND_TRANSIENT || field->length_back) return false;
        if (field->type && !is_solid(field->type)) return false;
        size += field->size;
    }
    return size == type->size;
}

static void add_struct(hasher *h, const koma_type *type, const uint8_t *base) {
    for (size_t i = 0; i < type->field_count; i++) {
        const koma_field *field = &type->fields[i];
        if (field->kind == KOMA_KIND_TRANSIENT) continue;
        const uint8_t *items = base + field->offset;
        size_t size = field->size;
        if (field->length_back) size = koma_field_length(field, base) * koma_field_item_size(field);
        if (!field->type || is_solid(field->type))
            add_bytes(h, items, size);
        else
            for (size_t at = 0; at < size; at += field->type->size)
                add_struct(h, field->type, items + at);
    }
}

static uint64_t hash(const koma_type *type, const void *value, size_t size) {
    hasher h = {.run = NULL};
    XXH64_reset(&h.digest, 0);
    if (type)
        add_struct(&h, type, value);
    else
        add_bytes(&h, value, size);
    flush(&h);
    return h.any_set ? XXH64_digest(&h.digest) : 0;
}

uint64_t koma_type_hash(const koma_type *type, const void *value) {
    return hash(type, value, type->size);
}

uint64_t koma_block_hash(const koma_block *block) {
    return hash(block->type, block->memory, block->size);
}

// A sum, so that the order of the blocks does not matter.
uint64_t koma_state_hash(koma_engine *k) {
    uint64_t sum = 0;
    const koma_block *block;
    for (size_t i = 0; (block = koma_block_at(k, i)); i++) {
        uint64_t part = koma_block_hash(block);
        if (part) sum += XXH64(block->name, strlen(block->name), part);
    }
    return sum;
}
