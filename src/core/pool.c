#include <koma/pool.h>

#include <string.h>

void *koma_pool_take(koma_pool_head *head, koma_pool_slot *slots, void *items, size_t item_size,
                     size_t capacity) {
    size_t index;
    // The free list is checked, because a pool may have come from a damaged save.
    if (head->free && head->free <= head->used && !(slots[head->free - 1].generation & 1)) {
        index = head->free - 1;
        head->free = slots[index].next;
        slots[index] = (koma_pool_slot){.generation = slots[index].generation + 1};
    } else if (head->used < capacity) {
        // Beyond `used` lie the leavings of a future that was rewound.
        index = head->used++;
        slots[index] = (koma_pool_slot){.generation = 1};
    } else {
        return NULL;
    }
    head->count++;
    return memset((char *)items + index * item_size, 0, item_size);
}

void koma_pool_release(koma_pool_head *head, koma_pool_slot *slots, void *items, size_t item_size,
                       const void *item) {
    size_t index = ((uintptr_t)item - (uintptr_t)items) / item_size;
    if (index >= head->used || !(slots[index].generation & 1)) return;
    slots[index] = (koma_pool_slot){slots[index].generation + 1, head->free};
    head->free = (uint32_t)index + 1;
    head->count--;
    memset((char *)items + index * item_size, 0, item_size);
}
