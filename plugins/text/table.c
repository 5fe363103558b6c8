// The hash table behind the three caches. Entries only ever go all at once.
#include "internal.h"

static text_entry *probe(const text_table *table, uint64_t key) {
    size_t mask = table->capacity - 1;
    size_t index = (size_t)(((key ^ key >> 29) * 0x9e3779b97f4a7c15u) >> 36) & mask;
    while (table->slots[index].key && table->slots[index].key != key) index = (index + 1) & mask;
    return &table->slots[index];
}

text_entry *koma_text_table_find(const text_table *table, uint64_t key) {
    text_entry *entry = table->slots ? probe(table, key) : NULL;
    return entry && entry->key ? entry : NULL;
}

void koma_text_table_add(const koma_allocator *allocator, text_table *table, text_entry entry) {
    if (table->count >= table->capacity / 2) {
        text_table larger = {.count = table->count,
                             .capacity = table->capacity ? table->capacity * 2 : 256};
        larger.slots = koma_alloc(allocator, larger.capacity, sizeof *larger.slots);
        if (!larger.slots) return;
        for (size_t i = 0; i < table->capacity; i++)
            if (table->slots[i].key) *probe(&larger, table->slots[i].key) = table->slots[i];
        koma_free(allocator, table->slots);
        *table = larger;
    }
    *probe(table, entry.key) = entry;
    table->count++;
}

void koma_text_table_free(const koma_allocator *allocator, text_table *table) {
    koma_free(allocator, table->slots);
    *table = (text_table){0};
}
