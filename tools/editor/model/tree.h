// Small changes to a JSON tree that leave the rest of it, and its order, alone. Each accepts a NULL
// object, and does nothing.
#ifndef EDITOR_TREE_H
#define EDITOR_TREE_H

#include <koma/json.h>
#include <koma/math.h>

#include <cJSON.h>

// NULL if it is absent or null.
cJSON *tree_get(const cJSON *object, const char *key);
const char *tree_text(const cJSON *object, const char *key, const char *usual);
// The list under `key`, made if there is none, or made of the one value that is there.
cJSON *tree_list(cJSON *object, const char *key);
// Takes over `item`, and returns it. Past the end, it is appended.
cJSON *tree_insert(cJSON *list, int index, cJSON *item);
cJSON *tree_append(cJSON *list, cJSON *item);
void tree_remove(cJSON *parent, cJSON *item);

// Takes over `value`; NULL removes the key.
void tree_set(cJSON *object, const char *key, cJSON *value);
// These remove the key when it would only repeat the `usual` value, which may be NULL or NAN.
void tree_set_text(cJSON *object, const char *key, const char *text, const char *usual);
void tree_set_number(cJSON *object, const char *key, double number, double usual);
void tree_set_bool(cJSON *object, const char *key, bool value, bool usual);
void tree_set_point(cJSON *object, const char *key, koma_vec2 point);
void tree_set_rect(cJSON *object, const char *key, koma_rect rect);

// A key that holds a name or a list of them, to and from text with commas between.
void tree_format_names(const cJSON *object, const char *key, char *text, size_t size);
void tree_set_names(cJSON *object, const char *key, const char *text);
// Replaces a name there, or removes it if `to` is NULL. True if that leaves none.
bool tree_replace_name(cJSON *object, const char *key, const char *from, const char *to);

// Makes integers that are too long for a double print as they were written. It comes after any
// message that points into the file.
void tree_keep_long_numbers(koma_json *json);

#endif
