// The values of a set's document, checked for type and range.
#include "reader.h"

#include <koma/setting.h>

#include <stdarg.h>
#include <string.h>

void koma_anim_fail(anim_reader *r, const cJSON *node, const char *format, ...) {
    if (!r->ok) return;
    koma_error cause;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause.message, sizeof cause.message, format, arguments);
    va_end(arguments);
    r->ok = koma_json_fail(r->json, node, r->error, "%s", cause.message);
}

bool koma_anim_room(anim_reader *r, const cJSON *node, const char *table, size_t count,
                    size_t limit, bool reserved) {
    if (count >= limit) koma_anim_fail(r, node, "a set may have at most %d %s", (int)limit, table);
    if (!reserved) koma_anim_fail(r, node, "out of memory");
    return r->ok;
}

const cJSON *koma_anim_member(const cJSON *object, const char *key) {
    const cJSON *node = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(node) ? NULL : node;
}

static bool is_among(const char *text, const char *const *words) {
    while (*words && strcmp(*words, text) != 0) words++;
    return *words != NULL;
}

// Other keys are the user's own, or a later version's, so only the very near are taken for typos.
void koma_anim_check_keys(anim_reader *r, const cJSON *object, const char *const *known) {
    if (!cJSON_IsObject(object)) koma_anim_fail(r, object, "expected an object in { }");
    for (const cJSON *node = r->ok ? object->child : NULL; node && r->ok; node = node->next) {
        if (is_among(node->string, known)) continue;
        koma_guess guess = {.typo = node->string};
        for (const char *const *key = known; *key; key++) koma_guess_consider(&guess, *key);
        size_t near = strlen(node->string) < 4 ? 0 : 1;
        if (guess.best && guess.distance <= near && !koma_anim_member(object, guess.best))
            koma_anim_fail(r, node, "unknown key \"%s\"; did you mean \"%s\"?", node->string,
                           guess.best);
    }
}

void koma_anim_require(anim_reader *r, const cJSON *object, const char *key) {
    r->ok = r->ok && koma_json_require(r->json, object, key, r->error);
}

int koma_anim_int(anim_reader *r, const cJSON *object, const char *key, int min, int max,
                  int usual) {
    r->ok = r->ok && koma_json_int(r->json, object, key, min, max, &usual, r->error);
    return usual;
}

float koma_anim_float(anim_reader *r, const cJSON *object, const char *key, double min, double max,
                      float usual) {
    double value = usual;
    r->ok = r->ok && koma_json_number(r->json, object, key, min, max, &value, r->error);
    return (float)value;
}

bool koma_anim_bool(anim_reader *r, const cJSON *object, const char *key, bool usual) {
    r->ok = r->ok && koma_json_bool(r->json, object, key, &usual, r->error);
    return usual;
}

const char *koma_anim_text(anim_reader *r, const cJSON *object, const char *key,
                           const char *usual) {
    r->ok = r->ok && koma_json_text(r->json, object, key, &usual, r->error);
    return usual;
}

const cJSON *koma_anim_list(anim_reader *r, const cJSON *object, const char *key) {
    const cJSON *list = NULL;
    r->ok = r->ok && koma_json_array(r->json, object, key, &list, r->error);
    return list ? list->child : NULL;
}

int koma_anim_word(anim_reader *r, const cJSON *object, const char *key, const char *const *words,
                   int usual) {
    const char *text = koma_anim_text(r, object, key, NULL);
    if (!text) return usual;
    for (int i = 0; words[i]; i++)
        if (strcmp(words[i], text) == 0) return i;
    koma_error list = {.message = ""};
    for (int i = 0; words[i]; i++)
        koma_error_set(&list, "%s%s%s", list.message, i ? ", " : "", words[i]);
    koma_anim_fail(r, koma_anim_member(object, key), "\"%s\" must be one of %s; it is \"%s\"", key,
                   list.message, text);
    return usual;
}

uint8_t koma_anim_direction(anim_reader *r, const cJSON *object) {
    const char *names[KOMA_ANY_DIRECTION + 1];
    for (int i = 0; i <= KOMA_ANY_DIRECTION; i++) names[i] = koma_direction_name((koma_direction)i);
    return (uint8_t)koma_anim_word(r, object, "direction", names, KOMA_ANY_DIRECTION);
}

void koma_anim_numbers(anim_reader *r, const cJSON *object, const char *key, float *values,
                       int count) {
    const cJSON *list = key ? koma_anim_member(object, key) : object;
    if (!list) return;
    if (!cJSON_IsArray(list) || cJSON_GetArraySize(list) != count)
        koma_anim_fail(r, list, "\"%s\" must be a list of %d numbers", list->string, count);
    for (const cJSON *node = list->child; node && r->ok; node = node->next)
        *values++ = koma_anim_float(r, node, NULL, -READER_LARGEST, READER_LARGEST, 0);
}

const cJSON *koma_anim_first_text(const cJSON *object, const char *key) {
    const cJSON *node = koma_anim_member(object, key);
    return cJSON_IsArray(node) ? node->child : node;
}
