// Members of a tree, checked for type and range.
#include <koma/json.h>

#include <cJSON.h>
#include <math.h>

static const cJSON *member(const cJSON *object, const char *key) {
    const cJSON *node = key ? cJSON_GetObjectItemCaseSensitive(object, key) : object;
    return cJSON_IsNull(node) ? NULL : node;
}

static bool fail_type(const koma_json *json, const cJSON *node, const char *wanted,
                      koma_error *error) {
    if (!node->string) return koma_json_fail(json, node, error, "expected %s", wanted);
    return koma_json_fail(json, node, error, "\"%s\" must be %s", node->string, wanted);
}

static bool read_number(const koma_json *json, const cJSON *node, double min, double max,
                        bool whole, double *value, koma_error *error) {
    if (!node) return true;
    double number = cJSON_GetNumberValue(node); // NaN for any other type
    if (number >= min && number <= max && (!whole || floor(number) == number)) {
        *value = number;
        return true;
    }
    koma_error wanted;
    koma_error_set(&wanted, "a %snumber from %.10g to %.10g", whole ? "whole " : "", min, max);
    return fail_type(json, node, wanted.message, error);
}

bool koma_json_number(const koma_json *json, const cJSON *object, const char *key, double min,
                      double max, double *value, koma_error *error) {
    return read_number(json, member(object, key), min, max, false, value, error);
}

bool koma_json_int(const koma_json *json, const cJSON *object, const char *key, int min, int max,
                   int *value, koma_error *error) {
    double number = NAN;
    if (!read_number(json, member(object, key), min, max, true, &number, error)) return false;
    if (!isnan(number)) *value = (int)number;
    return true;
}

bool koma_json_bool(const koma_json *json, const cJSON *object, const char *key, bool *value,
                    koma_error *error) {
    const cJSON *node = member(object, key);
    if (node && !cJSON_IsBool(node)) return fail_type(json, node, "true or false", error);
    if (node) *value = cJSON_IsTrue(node);
    return true;
}

bool koma_json_text(const koma_json *json, const cJSON *object, const char *key, const char **value,
                    koma_error *error) {
    const cJSON *node = member(object, key);
    if (node && !cJSON_IsString(node)) return fail_type(json, node, "text in quotes", error);
    if (node) *value = node->valuestring;
    return true;
}

bool koma_json_array(const koma_json *json, const cJSON *object, const char *key,
                     const cJSON **value, koma_error *error) {
    const cJSON *node = member(object, key);
    if (node && !cJSON_IsArray(node)) return fail_type(json, node, "a list in [ ]", error);
    if (node) *value = node;
    return true;
}

bool koma_json_object(const koma_json *json, const cJSON *object, const char *key,
                      const cJSON **value, koma_error *error) {
    const cJSON *node = member(object, key);
    if (node && !cJSON_IsObject(node)) return fail_type(json, node, "an object in { }", error);
    if (node) *value = node;
    return true;
}

bool koma_json_require(const koma_json *json, const cJSON *object, const char *key,
                       koma_error *error) {
    if (object && !cJSON_IsObject(object))
        return fail_type(json, object, "an object in { }", error);
    return member(object, key) || koma_json_fail(json, object, error, "\"%s\" is missing", key);
}
