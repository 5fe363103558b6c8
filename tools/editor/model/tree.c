#include "tree.h"

#include <float.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

cJSON *tree_get(const cJSON *object, const char *key) {
    cJSON *value = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

const char *tree_text(const cJSON *object, const char *key, const char *usual) {
    const char *text = cJSON_GetStringValue(tree_get(object, key));
    return text ? text : usual;
}

cJSON *tree_insert(cJSON *list, int index, cJSON *item) {
    if (!item || !cJSON_AddItemToArray(list, item)) {
        cJSON_Delete(item);
        return NULL;
    }
    // Those that should follow it go round to the end. cJSON's own insertion refuses the middle of
    // a list in some releases.
    cJSON *next;
    for (cJSON *later = index == INT_MAX ? NULL : cJSON_GetArrayItem(list, index);
         later && later != item; later = next) {
        next = later->next;
        cJSON_AddItemToArray(list, cJSON_DetachItemViaPointer(list, later));
    }
    return item;
}

cJSON *tree_append(cJSON *list, cJSON *item) { return tree_insert(list, INT_MAX, item); }

void tree_remove(cJSON *parent, cJSON *item) {
    cJSON_Delete(cJSON_DetachItemViaPointer(parent, item));
}

void tree_set(cJSON *object, const char *key, cJSON *value) {
    cJSON *old = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!value)
        tree_remove(object, old);
    else if (!cJSON_IsObject(object) || !(old ? cJSON_ReplaceItemInObjectCaseSensitive
                                              : cJSON_AddItemToObject)(object, key, value))
        cJSON_Delete(value);
}

cJSON *tree_list(cJSON *object, const char *key) {
    cJSON *old = tree_get(object, key);
    if (cJSON_IsArray(old)) return old;
    cJSON *list = cJSON_CreateArray();
    tree_append(list, cJSON_Duplicate(old, true));
    tree_set(object, key, list);
    return tree_get(object, key);
}

void tree_set_text(cJSON *object, const char *key, const char *text, const char *usual) {
    bool is_usual = !text || (usual && strcmp(text, usual) == 0);
    tree_set(object, key, is_usual ? NULL : cJSON_CreateString(text));
}

// Nobody wants to read 213.33333587646484.
static double tidy(double number) { return round(number * 1000) / 1000 + 0.0; }

void tree_set_number(cJSON *object, const char *key, double number, double usual) {
    tree_set(object, key, tidy(number) == tidy(usual) ? NULL : cJSON_CreateNumber(tidy(number)));
}

void tree_set_bool(cJSON *object, const char *key, bool value, bool usual) {
    tree_set(object, key, value == usual ? NULL : cJSON_CreateBool(value));
}

void tree_set_point(cJSON *object, const char *key, koma_vec2 point) {
    tree_set(object, key, cJSON_CreateDoubleArray((double[]){tidy(point.x), tidy(point.y)}, 2));
}

void tree_set_rect(cJSON *object, const char *key, koma_rect rect) {
    double sides[] = {tidy(rect.x), tidy(rect.y), tidy(rect.w), tidy(rect.h)};
    tree_set(object, key, cJSON_CreateDoubleArray(sides, 4));
}

void tree_format_names(const cJSON *object, const char *key, char *text, size_t size) {
    const cJSON *names = tree_get(object, key);
    size_t used = (size_t)snprintf(text, size, "%s", tree_text(object, key, ""));
    for (const cJSON *name = names ? names->child : NULL; name && used < size; name = name->next)
        if (cJSON_IsString(name))
            used += (size_t)snprintf(text + used, size - used, "%s%s", used ? ", " : "",
                                     name->valuestring);
}

// The length of the comma at the start of `text`, if there is one. An input method types its own.
static size_t comma_at(const char *text) {
    static const char *const commas[] = {",", "、", "，"};
    for (size_t i = 0; i < KOMA_COUNT(commas); i++)
        if (strncmp(text, commas[i], strlen(commas[i])) == 0) return strlen(commas[i]);
    return 0;
}

static cJSON *text_of(const char *text, size_t length) {
    cJSON *node = cJSON_CreateString(text);
    if (node) node->valuestring[length] = '\0';
    return node;
}

void tree_set_names(cJSON *object, const char *key, const char *text) {
    cJSON *list = cJSON_CreateArray();
    while (*(text += strspn(text, " "))) {
        size_t end = 0;
        while (text[end] && !comma_at(text + end)) end++;
        size_t length = end;
        while (length && text[length - 1] == ' ') length--;
        if (length) tree_append(list, text_of(text, length));
        text += end + comma_at(text + end);
    }
    if (list && !list->child) {
        cJSON_Delete(list);
        list = NULL;
    }
    tree_set(object, key, list);
}

static bool is_text(const cJSON *node, const char *text) {
    return cJSON_IsString(node) && strcmp(node->valuestring, text) == 0;
}

bool tree_replace_name(cJSON *object, const char *key, const char *from, const char *to) {
    cJSON *names = tree_get(object, key);
    if (is_text(names, from)) {
        tree_set_text(object, key, to, NULL);
        return !to;
    }
    if (!names || !names->child) return false;
    for (cJSON *name = names->child, *next; name; name = next) {
        next = name->next;
        if (is_text(name, from) && to) cJSON_SetValuestring(name, to);
        if (is_text(name, from) && !to) tree_remove(names, name);
    }
    if (names->child) return false;
    tree_set(object, key, NULL);
    return true;
}

// Moves on to the next number that is not inside a string.
static const char *next_number(const char *text) {
    while (*(text += strcspn(text, "\"-0123456789")) == '"') {
        for (text++; *text && *text != '"'; text++) text += *text == '\\' && text[1];
        text += *text == '"';
    }
    return text;
}

// A tree's numbers come in the order of the text's.
static const char *keep_long_numbers(cJSON *node, const char *text) {
    for (cJSON *child = node->child; child; child = child->next)
        text = keep_long_numbers(child, text);
    if (!cJSON_IsNumber(node)) return text;
    text = next_number(text);
    size_t length = strspn(text, "+-.0123456789eE");
    bool is_long = length > DBL_DIG && strspn(text, "-0123456789") == length;
    if ((is_long || fabs(node->valuedouble) > DBL_MAX) &&
        (node->valuestring = cJSON_malloc(length + 1))) {
        snprintf(node->valuestring, length + 1, "%.*s", (int)length, text);
        node->type = cJSON_Raw;
    }
    return text + length;
}

static bool has_large_number(const cJSON *node) {
    for (const cJSON *child = node->child; child; child = child->next)
        if (has_large_number(child)) return true;
    return fabs(node->valuedouble) >= 1e15;
}

void tree_keep_long_numbers(koma_json *json) {
    if (has_large_number(json->root)) keep_long_numbers(json->root, json->text);
}
