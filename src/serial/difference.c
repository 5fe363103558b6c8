// Finds the first field in which two states differ, and names it.
#include "number.h"

#include <koma/serial.h>

#include <stdio.h>
#include <string.h>

// The name grows from its end, as the search comes back up.
static void prepend(koma_difference *found, const char *name, const koma_field *field,
                    size_t index) {
    char subscript[24] = "";
    if (field && koma_field_capacity(field) > 1)
        snprintf(subscript, sizeof subscript, "[%lu]", (unsigned long)index);
    koma_error whole;
    koma_error_set(&whole, "%s%s%s%s", name, subscript, found->field[0] ? "." : "", found->field);
    snprintf(found->field, sizeof found->field, "%.*s", (int)sizeof found->field - 1,
             whole.message);
}

// Shows the two items that hold the first byte to differ, and returns their index.
static size_t show_items(koma_difference *found, koma_kind kind, size_t width, const uint8_t *left,
                         const uint8_t *right) {
    size_t byte = 0;
    while (left[byte] == right[byte]) byte++;
    size_t index = byte / width, at = index * width;
    if (!koma_number_is_type(kind, width)) {
        kind = KOMA_KIND_UINT;
        width = 1;
        at = byte;
    }
    koma_number_format(koma_number_load(kind, width, left + at), found->left, sizeof found->left);
    koma_number_format(koma_number_load(kind, width, right + at), found->right,
                       sizeof found->right);
    return index;
}

// A list's length comes before it, so by the time of the list both sides agree on it.
static bool struct_differs(const koma_type *type, const uint8_t *left, const uint8_t *right,
                           koma_difference *found) {
    for (size_t i = 0; i < type->field_count; i++) {
        const koma_field *field = &type->fields[i];
        if (field->kind == KOMA_KIND_TRANSIENT) continue;
        const uint8_t *a = left + field->offset, *b = right + field->offset;
        size_t count = koma_field_length(field, left), size = koma_field_item_size(field);
        if (memcmp(a, b, count * size) == 0) continue;
        size_t index = field->type ? 0 : show_items(found, field->kind, size, a, b);
        while (field->type && index < count &&
               !struct_differs(field->type, a + index * size, b + index * size, found))
            index++;
        if (index == count) continue;
        prepend(found, field->name, field, index);
        return true;
    }
    return false;
}

static bool block_differs(const koma_block *left, const koma_block *right, koma_difference *found) {
    *found = (koma_difference){.plugin = left->plugin};
    if (!right || right->size != left->size) {
        snprintf(found->field, sizeof found->field, "the size of %s", left->name);
        snprintf(found->left, sizeof found->left, "%lu", (unsigned long)left->size);
        snprintf(found->right, sizeof found->right, "%lu", right ? (unsigned long)right->size : 0);
    } else if (left->type) {
        if (!struct_differs(left->type, left->memory, right->memory, found)) return false;
        prepend(found, left->name, NULL, 0);
    } else {
        if (memcmp(left->memory, right->memory, left->size) == 0) return false;
        size_t byte = show_items(found, KOMA_KIND_UINT, 1, left->memory, right->memory);
        snprintf(found->field, sizeof found->field, "%s, byte %lu", left->name,
                 (unsigned long)byte);
    }
    return true;
}

bool koma_state_differs(koma_engine *left, koma_engine *right, koma_difference *difference) {
    const koma_block *block;
    for (size_t i = 0; (block = koma_block_at(left, i)); i++)
        if (block_differs(block, koma_block_find(right, block->name), difference)) return true;
    return false;
}
