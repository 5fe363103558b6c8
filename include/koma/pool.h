// Pools: a game's entities, in its state, behind handles that know when they are stale.
//
//     typedef struct { KOMA_POOL(bullet, 500) bullets; } game;
//
// A zeroed pool is empty. Items never move, a new one is zeroed, and a snapshot copies only as many
// slots as were ever in use at once. The macros may evaluate `pool` more than once.
#ifndef KOMA_POOL_H
#define KOMA_POOL_H

#include <koma/base.h>

KOMA_BEGIN_C

// Names one item for as long as it lives, and nothing afterwards. Zeroed names nothing.
typedef struct koma_id {
    uint32_t index, generation;
} koma_id;

static inline bool koma_id_equal(koma_id a, koma_id b) {
    return a.index == b.index && a.generation == b.generation;
}

typedef struct koma_pool_head {
    uint32_t count; // items alive
    uint32_t used;  // slots that have ever held one
    uint32_t free;  // the latest slot to be freed, counting from 1
} koma_pool_head;

// In use while its generation is odd. Otherwise `next` links the free slots.
typedef struct koma_pool_slot {
    uint32_t generation, next;
} koma_pool_slot;

#define KOMA_POOL(T, capacity)          \
    struct {                            \
        koma_pool_head head;            \
        koma_pool_slot slots[capacity]; \
        T items[capacity];              \
    }

// Returns a new, zeroed item, or NULL when the pool is full.
#define koma_pool_add(pool)                                                                     \
    ((__typeof__(&(pool)->items[0]))koma_pool_take(&(pool)->head, (pool)->slots, (pool)->items, \
                                                   sizeof(pool)->items[0],                      \
                                                   KOMA_COUNT((pool)->items)))
// Removes an item, given its address. NULL, or one already removed, is harmless.
#define koma_pool_remove(pool, item) \
    koma_pool_release(&(pool)->head, (pool)->slots, (pool)->items, sizeof(pool)->items[0], item)
// The handle to keep in state, in place of a live item's address.
#define koma_pool_id(pool, item) koma_pool_id_at((pool)->slots, (size_t)((item) - (pool)->items))
// The item that a handle names, or NULL once it is gone.
#define koma_pool_get(pool, id)                                                                 \
    ((__typeof__(&(pool)->items[0]))koma_pool_find(&(pool)->head, (pool)->slots, (pool)->items, \
                                                   sizeof(pool)->items[0], id))
#define koma_pool_count(pool) ((pool)->head.count)
// Loops over the live items in slot order, declaring `item`. The body may add and remove.
#define koma_pool_each(item, pool)                                   \
    for (__typeof__(&(pool)->items[0]) item = (pool)->items;         \
         item < (pool)->items + (pool)->head.used; item++)           \
        if (!((pool)->slots[item - (pool)->items].generation & 1)) { \
        } else
// Removes every item. Zeroing the pool instead would let old handles name new items.
#define koma_pool_clear(pool) \
    koma_pool_each (koma_item_, pool) koma_pool_remove(pool, koma_item_)

// What the macros stand on, also for pools whose capacity is known only at run time.
KOMA_API void *koma_pool_take(koma_pool_head *head, koma_pool_slot *slots, void *items,
                              size_t item_size, size_t capacity);
KOMA_API void koma_pool_release(koma_pool_head *head, koma_pool_slot *slots, void *items,
                                size_t item_size, const void *item);

static inline koma_id koma_pool_id_at(const koma_pool_slot *slots, size_t index) {
    koma_id id = {(uint32_t)index, slots[index].generation};
    return id;
}

static inline void *koma_pool_find(const koma_pool_head *head, const koma_pool_slot *slots,
                                   const void *items, size_t item_size, koma_id id) {
    bool alive =
        id.generation & 1 && id.index < head->used && slots[id.index].generation == id.generation;
    return alive ? (char *)items + id.index * item_size : NULL;
}

KOMA_END_C

#endif
