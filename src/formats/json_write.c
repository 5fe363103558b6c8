// Tree to text. The layout is ours, for small diffs; cJSON escapes the strings.
#include <koma/file.h>
#include <koma/json.h>

#include <cJSON.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct writer {
    const koma_allocator *allocator;
    KOMA_ARRAY(char) text;
    koma_error *error;
} writer;

static bool reserve(writer *out, size_t size) {
    return koma_array_reserve(out->allocator, &out->text, size + 1) ||
           koma_error_set(out->error, "out of memory for JSON text");
}

static bool put(writer *out, const char *text) {
    size_t size = strlen(text);
    if (!reserve(out, size)) return false;
    memcpy(out->text.items + out->text.count, text, size + 1);
    out->text.count += size;
    return true;
}

static bool put_line_break(writer *out, int depth) {
    bool written = put(out, "\n");
    for (int level = 0; written && level < depth; level++) written = put(out, "  ");
    return written;
}

static bool put_string(writer *out, const char *text) {
    // The longest escape is 6 bytes, and cJSON asks for a few to spare.
    size_t room = strlen(text) * 6 + 8;
    if (room > KOMA_JSON_MAX_SIZE * 6u) return koma_error_set(out->error, "text is too long");
    if (!reserve(out, room)) return false;
    cJSON node = {.type = cJSON_String, .valuestring = (char *)text};
    char *end = out->text.items + out->text.count;
    cJSON_PrintPreallocated(&node, end, (int)room, false);
    out->text.count += strlen(end);
    return true;
}

// cJSON's own printing settles for a number that is nearly equal.
static bool put_number(writer *out, const cJSON *node) {
    if (!isfinite(node->valuedouble))
        return koma_error_set(out->error, "\"%s\" is not a finite number",
                              node->string ? node->string : "an item of a list");
    char text[48];
    // Most are whole, and printing one of those as a double takes several times as long.
    if (node->valuedouble == node->valueint && (node->valueint || !signbit(node->valuedouble))) {
        snprintf(text, sizeof text, "%d", node->valueint);
        return put(out, text);
    }
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, node->valuedouble);
        if (strtod(text, NULL) == node->valuedouble) break;
    }
    const char *local_point = localeconv()->decimal_point;
    char *point = strstr(text, local_point);
    if (!point) return put(out, text);
    *point = '\0';
    return put(out, text) && put(out, ".") && put(out, point + strlen(local_point));
}

static bool is_container(const cJSON *node) { return cJSON_IsArray(node) || cJSON_IsObject(node); }

static bool is_flat(const cJSON *container) {
    for (const cJSON *item = container->child; item; item = item->next)
        if (is_container(item)) return false;
    return true;
}

static bool put_value(writer *out, const cJSON *node, int depth, bool in_list) {
    if (cJSON_IsString(node)) return put_string(out, node->valuestring);
    if (cJSON_IsNumber(node)) return put_number(out, node);
    if (cJSON_IsBool(node)) return put(out, cJSON_IsTrue(node) ? "true" : "false");
    if (cJSON_IsRaw(node)) return put(out, node->valuestring);
    if (!is_container(node)) return put(out, "null");
    if (depth >= KOMA_JSON_MAX_DEPTH)
        return koma_error_set(out->error, "nested past the limit of %d levels", depth);

    bool is_list = cJSON_IsArray(node);
    bool one_line = !node->child || ((is_list || in_list) && is_flat(node));
    if (!put(out, is_list ? "[" : "{")) return false;
    for (const cJSON *item = node->child; item; item = item->next) {
        if (!one_line && !put_line_break(out, depth + 1)) return false;
        if (!is_list && !(put_string(out, item->string) && put(out, ": "))) return false;
        if (!put_value(out, item, depth + 1, is_list)) return false;
        if (item->next && !put(out, one_line ? ", " : ",")) return false;
    }
    return (one_line || put_line_break(out, depth)) && put(out, is_list ? "]" : "}");
}

char *koma_json_print(const koma_allocator *allocator, const cJSON *root, koma_error *error) {
    writer out = {.allocator = allocator, .error = error};
    // cJSON's constructors return NULL when memory runs out, and "null" must not replace a file.
    if (!root)
        koma_error_set(error, "out of memory for a JSON tree");
    else if (put_value(&out, root, 0, false) && put(&out, "\n"))
        return out.text.items;
    koma_free(allocator, out.text.items);
    return NULL;
}

bool koma_json_save(const koma_allocator *allocator, const char *path, const cJSON *root,
                    koma_error *error) {
    koma_error cause;
    char *text = koma_json_print(allocator, root, &cause);
    if (!text) return koma_error_set(error, "%s: %s", path, cause.message);
    bool written = koma_file_write(path, text, strlen(text), error);
    koma_free(allocator, text);
    return written;
}

double koma_json_from_float(float value) {
    char text[48];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)value);
        double shortest = strtod(text, NULL);
        if ((float)shortest == value) return shortest;
    }
    return value;
}
