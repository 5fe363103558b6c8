// Reading a set's document into tables.
//
// The first fault sticks: after it every read gives its default, so callers check `ok` only where
// they need a value to be real. Names point into the document until the tables are packed.
#ifndef ANIM_READER_H
#define ANIM_READER_H

#include <koma/anim_load.h>

#include <cJSON.h>

enum { MAX_BOX_SLICES = 64 };

// Bounds every place and speed, far below where a float stops holding whole pixels.
#define READER_LARGEST 1e6

typedef struct {
    const koma_allocator *allocator;
    const koma_json *json;
    const koma_sheet *sheet;
    koma_error *error;
    bool ok;

    koma_anim_def def; // all but its tables
    KOMA_ARRAY(koma_anim_clip) clips;
    KOMA_ARRAY(koma_anim_frame) frames;
    KOMA_ARRAY(koma_anim_box) boxes;
    KOMA_ARRAY(koma_anim_rule) rules;
    KOMA_ARRAY(const char *) names;
    koma_anim_band bands[KOMA_ANIM_MAX_BANDS];
    const char *flags[KOMA_ANIM_MAX_FLAGS];

    // What clips inherit.
    const cJSON *pivot;
    bool has_boxes;
    koma_anim_range set_boxes;
    const koma_sheet_slice *slices[MAX_BOX_SLICES];
    size_t slice_count;
} anim_reader;

// Appends to one of the tables, and fails at `node` past `limit` or when memory runs out.
#define reader_append(reader, table, limit, node, item)                                     \
    (void)(koma_anim_room(reader, node, #table, (reader)->table.count, limit,               \
                          koma_array_reserve((reader)->allocator, &(reader)->table, 1u)) && \
           ((reader)->table.items[(reader)->table.count++] = (item), true))

// value.c. Each reads the member `key` of `object`, or `object` itself for a NULL key.
void koma_anim_fail(anim_reader *r, const cJSON *node, const char *format, ...) KOMA_PRINTF(3, 4);
bool koma_anim_room(anim_reader *r, const cJSON *node, const char *table, size_t count,
                    size_t limit, bool reserved);
const cJSON *koma_anim_member(const cJSON *object, const char *key);
// Fails unless `object` is one, and if a key of it is a typo of one in `known`.
void koma_anim_check_keys(anim_reader *r, const cJSON *object, const char *const *known);
void koma_anim_require(anim_reader *r, const cJSON *object, const char *key);
int koma_anim_int(anim_reader *r, const cJSON *object, const char *key, int min, int max,
                  int usual);
float koma_anim_float(anim_reader *r, const cJSON *object, const char *key, double min, double max,
                      float usual);
bool koma_anim_bool(anim_reader *r, const cJSON *object, const char *key, bool usual);
const char *koma_anim_text(anim_reader *r, const cJSON *object, const char *key, const char *usual);
// The first item of a list, or NULL.
const cJSON *koma_anim_list(anim_reader *r, const cJSON *object, const char *key);
// The index of the text among `words`.
int koma_anim_word(anim_reader *r, const cJSON *object, const char *key, const char *const *words,
                   int usual);
uint8_t koma_anim_direction(anim_reader *r, const cJSON *object);
// Fills `values` from a list of exactly `count` numbers, if there is one.
void koma_anim_numbers(anim_reader *r, const cJSON *object, const char *key, float *values,
                       int count);

// The texts of a list, or a single text: for (node = first; node; node = next_text(node)).
const cJSON *koma_anim_first_text(const cJSON *object, const char *key);
static inline const cJSON *anim_next_text(const cJSON *node) {
    return node->string ? NULL : node->next;
}

// read_clip.c
void koma_anim_find_slices(anim_reader *r);
koma_anim_range koma_anim_read_boxes(anim_reader *r, const cJSON *object);
void koma_anim_read_clip(anim_reader *r, const cJSON *node);

// pack.c
koma_anim_def *koma_anim_pack(const koma_allocator *allocator, const koma_anim_def *def);

#endif
