// Describing state once, for hashes, desync reports, saves and migration.
//
//     KOMA_TYPE(ball_type, ball, KOMA_FIELD(ball, at), KOMA_FIELD(ball, speed));
//     KOMA_TYPE(game_type, game, KOMA_FIELD(game, score), KOMA_POOL_FIELD(game, balls, ball_type));
//
// List every field, in the struct's order; the engine refuses a description that skips one. Use
// fixed-width types: `long` and enums differ between targets. A pointer does not compile.
#ifndef KOMA_FIELD_H
#define KOMA_FIELD_H

#include <koma/collide.h>
#include <koma/math.h>
#include <koma/motion.h>
#include <koma/pool.h>
#include <koma/random.h>

KOMA_BEGIN_C

typedef enum koma_kind {
    KOMA_KIND_BOOL,
    KOMA_KIND_CHAR, // text
    KOMA_KIND_INT,
    KOMA_KIND_UINT,
    KOMA_KIND_FLOAT,
    KOMA_KIND_STRUCT,
    KOMA_KIND_TRANSIENT, // snapshotted, but neither hashed nor saved
} koma_kind;

typedef struct koma_type koma_type;

// An array of `size / item_size` items. A koma_vec2 is two floats; a plain int32_t is one int.
typedef struct koma_field {
    const char *name;
    koma_kind kind;
    uint32_t item_size;
    uint32_t offset, size;
    const koma_type *type; // of a struct's items
    uint32_t length_back;  // if not 0: this many bytes earlier, a uint32_t counts the live items
} koma_field;

struct koma_type {
    const char *name;
    size_t size;
    const koma_field *fields;
    size_t field_count;
};

// Defines `static const koma_type name` for the struct T.
#define KOMA_TYPE(name, T, ...)                              \
    static const koma_field name##_fields[] = {__VA_ARGS__}; \
    static const koma_type name = {#T, sizeof(T), name##_fields, KOMA_COUNT(name##_fields)}

// A number, bool, char, koma_vec2, _rect, _circle, _color, _id, _rng or _motion, or an array.
#define KOMA_FIELD(T, f) KOMA_FIELD_AS(T, f, KOMA_KIND_OF(T, f), KOMA_WIDTH_OF(T, f), NULL, 0)
// A struct described by `type`, or an array of them.
#define KOMA_STRUCT_FIELD(T, f, type) KOMA_FIELD_AS(T, f, KOMA_KIND_STRUCT, 0, &(type), 0)
// A handle that a plugin gives out, such as a task or an actor, or an array of them.
#define KOMA_HANDLE_FIELD(T, f) KOMA_FIELD_AS(T, f, KOMA_KIND_UINT, 4, NULL, 0)
// Something that start sets up and no tick changes, such as a texture.
#define KOMA_TRANSIENT_FIELD(T, f) KOMA_FIELD_AS(T, f, KOMA_KIND_TRANSIENT, 1, NULL, 0)
// An array of structs of which only the first `length` count; that is an earlier uint32_t field.
// Items past it hold anything, so assign a new item whole.
#define KOMA_LIST_FIELD(T, f, length, type) \
    KOMA_FIELD_AS(T, f, KOMA_KIND_STRUCT, 0, &(type), offsetof(T, f) - offsetof(T, length))
// A KOMA_POOL of structs described by `type`.
#define KOMA_POOL_FIELD(T, f, type)                                                      \
    KOMA_FIELD(T, f.head.count), KOMA_FIELD(T, f.head.used), KOMA_FIELD(T, f.head.free), \
        KOMA_FIELD_AS(T, f.slots, KOMA_KIND_UINT, sizeof(koma_pool_slot), NULL,          \
                      offsetof(T, f.slots) - offsetof(T, f.head.used)),                  \
        KOMA_LIST_FIELD(T, f.items, f.head.used, type)

static inline size_t koma_field_item_size(const koma_field *field) {
    return field->type ? field->type->size : field->item_size;
}
static inline size_t koma_field_capacity(const koma_field *field) {
    return field->size / koma_field_item_size(field);
}
// How many items of `field` are live in the struct at `base`; never more than fit.
KOMA_API size_t koma_field_length(const koma_field *field, const void *base);
// Checks that a description covers its struct, in order.
KOMA_API bool koma_type_check(const koma_type *type, koma_error *error);
// Hashes the described bytes of `value`, alike on every target. All zeros hash to 0.
KOMA_API uint64_t koma_type_hash(const koma_type *type, const void *value);

// What the macros above are made of.
#define KOMA_FIELD_AS(T, f, kind, item_size, type, length_back) \
    { #f, kind, item_size, offsetof(T, f), sizeof(((T *)0)->f), type, length_back }
#define KOMA_KIND_OF(T, f) _Generic(&((T *)0)->f KOMA_FIELD_TYPES(KOMA_KIND_CASE))
#define KOMA_WIDTH_OF(T, f) _Generic(&((T *)0)->f KOMA_FIELD_TYPES(KOMA_WIDTH_CASE))
// clang-format off
#define KOMA_KIND_CASE(T, kind, width) , T *: KOMA_KIND_##kind, T (*)[]: KOMA_KIND_##kind
#define KOMA_WIDTH_CASE(T, kind, width) , T *: width, T (*)[]: width
#define KOMA_FIELD_TYPES(X)                                                   \
    X(bool, BOOL, 1)             X(char, CHAR, 1)                             \
    X(signed char, INT, 1)       X(unsigned char, UINT, 1)                    \
    X(short, INT, 2)             X(unsigned short, UINT, 2)                   \
    X(int, INT, 4)               X(unsigned, UINT, 4)                         \
    X(long, INT, sizeof(long))   X(unsigned long, UINT, sizeof(long))         \
    X(long long, INT, 8)         X(unsigned long long, UINT, 8)               \
    X(float, FLOAT, 4)           X(double, FLOAT, 8)                          \
    X(koma_vec2, FLOAT, 4)       X(koma_rect, FLOAT, 4)                       \
    X(koma_motion, FLOAT, 4)     X(koma_color, UINT, 1)                       \
    X(koma_id, UINT, 4)          X(koma_rng, UINT, 8)                    \
    X(koma_circle, FLOAT, 4)
// clang-format on

KOMA_END_C

#endif
