// JSON files, read and written in one way for the whole engine. The tree is cJSON's: include
// <cJSON.h> to walk or build one. Its nodes come from the C heap, since cJSON has no allocator
// per call. Reading accepts a UTF-8 byte order mark and any line ends, does not depend on the
// locale, and reports a fault as "NAME:LINE:COLUMN: cause". These calls need no engine.
#ifndef KOMA_JSON_H
#define KOMA_JSON_H

#include <koma/base.h>

KOMA_BEGIN_C

struct cJSON;

// A document past any of these is refused before its tree is built.
enum {
    KOMA_JSON_MAX_SIZE = 32 << 20,
    KOMA_JSON_MAX_DEPTH = 64,
    KOMA_JSON_MAX_VALUES = 2000000,
};

// A tree, with the text that it came from, so that a bad value can be pointed at.
typedef struct koma_json {
    struct cJSON *root;
    char *name, *text;
    koma_allocator allocator;
} koma_json;

// These two fill `json` for koma_json_free, or zero it and fail. `name` is for messages.
KOMA_API bool koma_json_parse(koma_json *json, const koma_allocator *allocator, const char *name,
                              const void *text, size_t size, koma_error *error);
KOMA_API bool koma_json_load(koma_json *json, const koma_allocator *allocator, const char *path,
                             koma_error *error);
// Frees the tree and zeroes `json`. A zeroed one is fine.
KOMA_API void koma_json_free(koma_json *json);

// Like koma_error_set, with the file, line and column of `node` in front. The tree must be as read.
KOMA_API bool koma_json_fail(const koma_json *json, const struct cJSON *node, koma_error *error,
                             const char *format, ...) KOMA_PRINTF(4, 5);

// Each of these reads the member `key` of `object`, or `object` itself when `key` is NULL. One
// that is absent or null, or whose object is NULL, leaves `*value` as it is, so set the default
// first. The wrong type or range fails with its place. Text and nodes belong to the tree.
KOMA_API bool koma_json_int(const koma_json *json, const struct cJSON *object, const char *key,
                            int min, int max, int *value, koma_error *error);
KOMA_API bool koma_json_number(const koma_json *json, const struct cJSON *object, const char *key,
                               double min, double max, double *value, koma_error *error);
KOMA_API bool koma_json_bool(const koma_json *json, const struct cJSON *object, const char *key,
                             bool *value, koma_error *error);
KOMA_API bool koma_json_text(const koma_json *json, const struct cJSON *object, const char *key,
                             const char **value, koma_error *error);
KOMA_API bool koma_json_array(const koma_json *json, const struct cJSON *object, const char *key,
                              const struct cJSON **value, koma_error *error);
KOMA_API bool koma_json_object(const koma_json *json, const struct cJSON *object, const char *key,
                               const struct cJSON **value, koma_error *error);
// Fails, with its place, unless `object` is an object with a member `key` that is not null.
KOMA_API bool koma_json_require(const koma_json *json, const struct cJSON *object, const char *key,
                                koma_error *error);

// Returns a tree as text for koma_free, or NULL. Members keep their order, one to a line, so that
// an edit makes a small diff; a list of plain values, and a flat object in a list, take one line.
// Numbers read back exactly, and one that is not finite is an error.
KOMA_API char *koma_json_print(const koma_allocator *allocator, const struct cJSON *root,
                               koma_error *error);
// Writes that text to a file, replacing any old one whole or not at all.
KOMA_API bool koma_json_save(const koma_allocator *allocator, const char *path,
                             const struct cJSON *root, koma_error *error);
// The shortest number that reads back as this float, so that 0.1f is written as 0.1.
KOMA_API double koma_json_from_float(float value);

KOMA_END_C

#endif
