// The host's list of actions, and the controls that drive each.
#include "internal.h"

#include <koma/setting.h>

#include <stdio.h>
#include <string.h>

static input_action *find(const input_host *host, const char *name) {
    input_id id = koma_input_id(name, 0);
    for (size_t i = 0; i < host->actions.count; i++) {
        input_action *action = &host->actions.items[i];
        if (action->id.key == id.key && action->id.player == id.player) return action;
    }
    return NULL;
}

// An action of any player with this key.
static const input_action *find_key(const input_host *host, uint32_t key) {
    for (size_t i = 0; i < host->actions.count; i++)
        if (host->actions.items[i].id.key == key) return &host->actions.items[i];
    return NULL;
}

static koma_guess guess_action(const input_host *host, const char *name) {
    koma_guess guess = {.typo = name};
    for (size_t i = 0; i < host->actions.count; i++)
        koma_guess_consider(&guess, host->actions.items[i].name);
    return guess;
}

void koma_input_check_name(koma_engine *k, const char *name, uint32_t key) {
    const input_host *host = koma_plugin_data(k, koma_input_plugin(), KOMA_ANY_WORLD, __func__);
    if (find_key(host, key)) return;
    const char *nearest = guess_action(host, name).best;
    if (nearest)
        koma_misuse(k, "no action is called \"%s\"; did you mean \"%s\"?", name, nearest);
    else
        koma_misuse(k, "no action is called \"%s\"; koma_input_bind makes one", name);
}

static bool is_good_name(koma_engine *k, const input_host *host, const char *name) {
    uint32_t player = 0;
    const char *bare = name ? koma_input_split(name, &player) : "";
    if (!*bare || strlen(name) >= INPUT_NAME_SIZE || strpbrk(name, " \t\r\n"))
        return koma_refuse(k, "\"%s\" cannot name an action: use one word of up to %d bytes",
                           name ? name : "", INPUT_NAME_SIZE - 1);
    const input_action *twin = find_key(host, koma_input_id(name, 0).key);
    if (twin && strcmp(koma_input_split(twin->name, &player), bare) != 0)
        return koma_refuse(k, "the actions %s and %s happen to have one hash; rename either",
                           twin->name, name);
    return true;
}

input_action *koma_input_declare(koma_engine *k, input_host *host, const char *name) {
    if (!is_good_name(k, host, name)) return NULL;
    input_action *action = find(host, name);
    if (action) return action;

    input_action made = {.id = koma_input_id(name, 0)};
    snprintf(made.name, sizeof made.name, "%s", name);
    action = koma_array_push(koma_engine_allocator(k), &host->actions);
    if (action)
        *action = made;
    else
        koma_refuse(k, "out of memory");
    return action;
}

static void put_in_force(input_host *host, input_action *action, const input_controls *controls) {
    for (size_t i = 0; i < controls->count; i++) action->terms.items[i] = controls->terms[i];
    action->terms.count = controls->count;
    action->is_place = controls->is_place;
    host->stale = true;
}

// `text` may be the action's present text, so that is freed last.
static bool set_text(koma_engine *k, input_host *host, const char *name, const char *text,
                     bool is_choice) {
    input_controls controls;
    koma_error error;
    if (!koma_input_parse(text, &controls, &error))
        return koma_refuse(k, "binding %s to \"%.200s\": %s", name ? name : "", text,
                           error.message);
    input_action *action = koma_input_declare(k, host, name);
    if (!action) return false;

    const koma_allocator *allocator = koma_engine_allocator(k);
    size_t more = controls.count > action->terms.count ? controls.count - action->terms.count : 0;
    char *copy = koma_array_reserve(allocator, &action->terms, more)
                     ? koma_text_copy(allocator, text)
                     : NULL;
    if (!copy) return koma_refuse(k, "out of memory");
    char **kept = is_choice ? &action->choice : &action->defaults;
    koma_free(allocator, *kept);
    *kept = copy;
    if (is_choice || !action->choice) put_in_force(host, action, &controls);
    return true;
}

bool koma_input_bind(koma_engine *k, const char *action, const char *controls) {
    input_host *host = koma_plugin_data(k, koma_input_plugin(), KOMA_HOST, __func__);
    return host && set_text(k, host, action, controls ? controls : "", false);
}

// Room for the defaults' terms was made when they were set, so this cannot fail.
static void drop_choice(koma_engine *k, input_host *host, input_action *action) {
    input_controls controls;
    koma_error error;
    koma_input_parse(action->defaults, &controls, &error);
    put_in_force(host, action, &controls);
    koma_free(koma_engine_allocator(k), action->choice);
    action->choice = NULL;
}

bool koma_input_rebind(koma_engine *k, const char *action, const char *controls) {
    input_host *host = koma_plugin_data(k, koma_input_plugin(), KOMA_HOST, __func__);
    if (!host) return false;
    if (controls) return set_text(k, host, action, controls, true);
    input_action *known = action ? find(host, action) : NULL;
    if (known) drop_choice(k, host, known);
    return true;
}

static koma_binding describe(const input_action *action) {
    if (!action) return (koma_binding){NULL, "", "", false};
    const char *defaults = action->defaults ? action->defaults : "";
    return (koma_binding){action->name, action->choice ? action->choice : defaults, defaults,
                          action->choice != NULL};
}

koma_binding koma_input_binding(koma_engine *k, const char *action) {
    input_host *host = koma_plugin_data(k, koma_input_plugin(), KOMA_HOST | KOMA_DRAW, __func__);
    return describe(host && action ? find(host, action) : NULL);
}

koma_binding koma_input_binding_at(koma_engine *k, size_t index) {
    input_host *host = koma_plugin_data(k, koma_input_plugin(), KOMA_HOST | KOMA_DRAW, __func__);
    return describe(host && index < host->actions.count ? &host->actions.items[index] : NULL);
}

static void log_binding(koma_engine *k, const input_action *action) {
    koma_log(k, KOMA_LOG_INFO, "%s: %s", action->name, describe(action).controls);
}

bool koma_input_rebind_command(koma_engine *k, void *user, const char *text) {
    const input_host *host = user;
    if (!*text) {
        for (size_t i = 0; i < host->actions.count; i++) log_binding(k, &host->actions.items[i]);
        return true;
    }
    char name[2 * INPUT_NAME_SIZE];
    size_t length = strcspn(text, " \t");
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    const char *controls = text + length + strspn(text + length, " \t");
    if (!find_key(host, koma_input_id(name, 0).key)) {
        koma_guess guess = guess_action(host, name);
        return koma_refuse_unknown(k, "action", &guess);
    }
    if (strcmp(controls, "default") == 0) return koma_input_rebind(k, name, NULL);
    if (*controls) return koma_input_rebind(k, name, strcmp(controls, "none") == 0 ? "" : controls);
    koma_log(k, KOMA_LOG_INFO, "%s: %s", name, koma_input_binding(k, name).controls);
    return true;
}
