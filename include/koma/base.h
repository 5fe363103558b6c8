// What every module shares: the version, errors and memory.
#ifndef KOMA_BASE_H
#define KOMA_BASE_H

#include <koma/api.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

KOMA_BEGIN_C

#define KOMA_VERSION "0.1.0"

#define KOMA_COUNT(array) (sizeof(array) / sizeof((array)[0]))

// One running game. Nothing in the library is global, so a process may hold several.
typedef struct koma_engine koma_engine;

// Why something failed, naming the file, place and cause. Longer text is cut.
typedef struct koma_error {
    char message[512];
    bool is_usage; // the fault is in what the user typed on the command line
} koma_error;

// Fills `error` and returns false, so that a failing function can end on it. `error` may be NULL,
// and its present message may be one of the arguments, to add context.
KOMA_API bool koma_error_set(koma_error *error, const char *format, ...) KOMA_PRINTF(2, 3);

// Where memory comes from. A NULL or zeroed allocator means the C heap.
typedef struct koma_allocator {
    void *(*alloc)(void *user, size_t size); // zeroed and aligned for any type, or NULL
    void (*free)(void *user, void *memory);
    void *user;
} koma_allocator;

// Returns `count` zeroed items, or NULL when memory runs out or the size overflows.
KOMA_API void *koma_alloc(const koma_allocator *allocator, size_t count, size_t item_size);
// Frees what the same allocator gave. NULL is fine.
KOMA_API void koma_free(const koma_allocator *allocator, void *memory);
// Returns a copy of `text` for koma_free, or NULL.
KOMA_API char *koma_text_copy(const koma_allocator *allocator, const char *text);

// A growing array of T. Zeroed is empty; free `items` with koma_free.
#define KOMA_ARRAY(T)           \
    struct {                    \
        T *items;               \
        size_t count, capacity; \
    }

// Makes room in a KOMA_ARRAY for `extra` more items. False leaves it unchanged.
#define koma_array_reserve(allocator, array, extra)                                           \
    ((array)->capacity - (array)->count >= (extra) ||                                         \
     koma_array_grow(allocator, &(array)->items, &(array)->capacity, (array)->count, (extra), \
                     sizeof *(array)->items))
// Appends one item to a KOMA_ARRAY and returns it for the caller to assign, or NULL.
#define koma_array_push(allocator, array) \
    (koma_array_reserve(allocator, array, 1u) ? &(array)->items[(array)->count++] : NULL)
// The slow path of the two macros above. `items` is the address of the array's pointer.
KOMA_API bool koma_array_grow(const koma_allocator *allocator, void *items, size_t *capacity,
                              size_t count, size_t extra, size_t item_size);

// In sorted items, counts those at the start for which `is_before` holds, by halving. That is the
// index of `key`, or the one at which it belongs.
static inline size_t koma_bisect(const void *items, size_t count, size_t item_size, uint64_t key,
                                 bool (*is_before)(const void *item, uint64_t key)) {
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (is_before((const char *)items + middle * item_size, key))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
#define koma_array_bisect(array, key, is_before) \
    koma_bisect((array)->items, (array)->count, sizeof *(array)->items, key, is_before)

// A block of memory handed out front to back, for targets with no heap. Freeing reclaims nothing.
typedef struct koma_arena {
    unsigned char *memory;
    size_t size, used;
} koma_arena;

// An allocator over `arena`, which must outlive it.
KOMA_API koma_allocator koma_arena_allocator(koma_arena *arena);

// A 32-bit key for a name, the same on every target and in every release. Never 0.
KOMA_API uint32_t koma_name_key(const char *name);

KOMA_END_C

#endif
