// Services: named, versioned tables of functions, which another plugin can replace or wrap.
//
// A table begins with a koma_service. Its version changes when a meaning does. New functions go at
// the end and leave the version alone, because the size tells which ones a provider has. The
// provider that comes last in plugin order is on top.
#ifndef KOMA_SERVICE_H
#define KOMA_SERVICE_H

#include <koma/engine.h>

KOMA_BEGIN_C

typedef struct koma_service {
    const char *name;
    uint32_t version;
    uint32_t size; // of the whole table, as its provider was compiled
    bool wraps;    // functions that this table lacks come from the provider below it
} koma_service;

// For a table type T, its header defines T_name and T_version. Then a provider writes
//     static const koma_renderer table = {KOMA_PROVIDES(koma_renderer), .submit = submit};
#define KOMA_PROVIDES(T) .service = {T##_name, T##_version, sizeof(T), false}
#define KOMA_WRAPS(T) .service = {T##_name, T##_version, sizeof(T), true}

// Offers a table on behalf of the current plugin. It is not copied.
KOMA_API bool koma_service_add(koma_engine *k, const koma_service *table);

// The table whose `function` to call, or NULL if there is none.
#define KOMA_SERVICE(k, T, function) KOMA_SERVICE_BELOW(k, T, function, NULL)
// The same, below the table `above`: how a wrapper calls the previous provider.
#define KOMA_SERVICE_BELOW(k, T, function, above) \
    ((const T *)koma_service_find(k, T##_name, T##_version, offsetof(T, function), above))
KOMA_API const void *koma_service_find(koma_engine *k, const char *name, uint32_t version,
                                       size_t function_offset, const void *above);

// Every provider, from the top down; NULL past the last. For services such as importers, where
// providers add to each other.
KOMA_API const void *koma_service_at(koma_engine *k, const char *name, uint32_t version,
                                     size_t index);

KOMA_END_C

#endif
