#include "os/os.h"

#include <koma/base.h>

#include <stdalign.h>
#include <string.h>

void *koma_alloc(const koma_allocator *allocator, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / item_size) return NULL;
    size_t size = count && item_size ? count * item_size : 1;
    if (allocator && allocator->alloc) return allocator->alloc(allocator->user, size);
    return koma_os_alloc(size);
}

void koma_free(const koma_allocator *allocator, void *memory) {
    if (!memory) return;
    if (allocator && allocator->alloc)
        allocator->free(allocator->user, memory);
    else
        koma_os_free(memory);
}

char *koma_text_copy(const koma_allocator *allocator, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = koma_alloc(allocator, size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool koma_array_grow(const koma_allocator *allocator, void *items, size_t *capacity, size_t count,
                     size_t extra, size_t item_size) {
    if (extra > SIZE_MAX / 2 - count) return false;
    size_t wanted = count + extra > *capacity * 2 ? count + extra : *capacity * 2;
    void *grown = koma_alloc(allocator, wanted, item_size);
    if (!grown) return false;
    void *old;
    memcpy(&old, items, sizeof old);
    if (count) memcpy(grown, old, count * item_size);
    koma_free(allocator, old);
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}

static void *arena_alloc(void *user, size_t size) {
    koma_arena *arena = user;
    size_t padding = -((uintptr_t)arena->memory + arena->used) % alignof(max_align_t);
    size_t left = arena->size - arena->used;
    if (padding > left || size > left - padding) return NULL;
    unsigned char *memory = arena->memory + arena->used + padding;
    arena->used += padding + size;
    return memset(memory, 0, size);
}

static void arena_free(void *user, void *memory) { (void)user, (void)memory; }

koma_allocator koma_arena_allocator(koma_arena *arena) {
    return (koma_allocator){arena_alloc, arena_free, arena};
}
