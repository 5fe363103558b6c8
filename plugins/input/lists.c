// Looking into a list of bindings and editing it, for prompts and rebinding screens.
#include "internal.h"

#include <stdio.h>
#include <string.h>

static koma_control describe(input_term term) {
    koma_control control = {
        .x = (term.towards == TOWARDS_RIGHT) - (term.towards == TOWARDS_LEFT),
        .y = (term.towards == TOWARDS_DOWN) - (term.towards == TOWARDS_UP),
        .is_pad = term.control >= CONTROL_PAD,
    };
    snprintf(control.name, sizeof control.name, "%s", koma_input_name_of(term.control));
    return control;
}

static bool parse(const char *text, input_controls *list) {
    return koma_input_parse(text, list, &(koma_error){0});
}

koma_control koma_controls_at(const char *controls, size_t index) {
    input_controls list;
    return parse(controls, &list) && index < list.count ? describe(list.terms[index])
                                                        : (koma_control){0};
}

koma_control koma_controls_find(const char *controls, int x, int y, bool is_pad) {
    input_controls list;
    if (!parse(controls, &list)) return (koma_control){0};
    for (size_t i = 0; i < list.count; i++) {
        koma_control control = describe(list.terms[i]);
        if (control.x == x && control.y == y && control.is_pad == is_pad) return control;
    }
    return (koma_control){0};
}

// A button, an axis and a vector all end on the control that pushes to the right.
static bool spell(const input_controls *list, char *text, size_t size) {
    size_t used = 0;
    text[0] = '\0';
    for (size_t i = 0; i < list->count && used < size; i++) {
        input_term term = list->terms[i];
        const char *name = koma_input_name_of(term.control);
        const char *after = i + 1 == list->count ? "" : term.towards == TOWARDS_RIGHT ? ", " : "/";
        if (term.control >= CONTROL_PAD && term.pad != ANY_PAD)
            used += (size_t)snprintf(text + used, size - used, "pad%d%s%s", term.pad + 1,
                                     name + strlen("pad"), after);
        else
            used += (size_t)snprintf(text + used, size - used, "%s%s", name, after);
    }
    return used < size;
}

bool koma_controls_swap(const char *controls, const char *one, const char *other, char *swapped,
                        size_t size) {
    input_controls list, first, second;
    if (!size || !parse(controls, &list) || list.is_place || !parse(one, &first) ||
        !parse(other, &second) || first.count != 1 || second.count != 1)
        return false;
    for (input_term *term = list.terms; term < list.terms + list.count; term++) {
        if (term->control == first.terms[0].control)
            term->control = second.terms[0].control;
        else if (term->control == second.terms[0].control)
            term->control = first.terms[0].control;
    }
    return spell(&list, swapped, size);
}

koma_control koma_input_prompt(koma_engine *k, const char *action, int x, int y) {
    input_host *host = koma_plugin_data(k, koma_input_plugin(), KOMA_HOST | KOMA_DRAW, __func__);
    if (!host) return (koma_control){0};
    const char *controls = koma_input_binding(k, action).controls;
    koma_control control = koma_controls_find(controls, x, y, host->devices.pad_was_last);
    return *control.name ? control
                         : koma_controls_find(controls, x, y, !host->devices.pad_was_last);
}
