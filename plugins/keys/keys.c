// Runs command lines from keys: each command's own `key`, and the user's `bind` and `unbind`.
#include <koma/command.h>
#include <koma/event.h>
#include <koma/plugin.h>
#include <koma/setting.h>

#include <stdio.h>
#include <string.h>

const koma_plugin *koma_keys_plugin(void);

enum { CHORD_SIZE = 64, LINE_SIZE = 256, MAX_HOLDS = 4 };
static const char blanks[] = " \t";
static const char *const modifier_names[] = {"Ctrl", "Shift", "Alt", "Super"}; // in bit order

// Such as "Ctrl+Shift+S". With "hold " before it, the line is run with "on" and then with "off".
typedef struct {
    koma_key key;
    unsigned modifiers;
    bool hold;
} chord;

// An empty line hides a command's own key.
typedef struct {
    chord chord;
    char line[LINE_SIZE];
} binding;

typedef struct {
    KOMA_ARRAY(binding) bindings;
    binding holds[MAX_HOLDS]; // those that are on
} keys;

static bool same_keys(chord a, chord b) { return a.key == b.key && a.modifiers == b.modifiers; }

static unsigned modifier_from_name(const char *name) {
    for (size_t i = 0; i < KOMA_COUNT(modifier_names); i++)
        if (name[0] == (modifier_names[i][0] | ' ') && strcmp(name + 1, modifier_names[i] + 1) == 0)
            return 1u << i;
    return 0;
}

// The length of a leading "hold", with the blanks after it.
static size_t hold_length(const char *text) {
    size_t gap = strncmp(text, "hold", 4) == 0 ? strspn(text + 4, blanks) : 0;
    return gap ? 4 + gap : 0;
}

static bool parse_chord(const char *text, chord *parsed, koma_error *error) {
    *parsed = (chord){.hold = hold_length(text) > 0};
    text += hold_length(text);
    char name[CHORD_SIZE] = "";
    while (koma_names_next(&text, '+', name, sizeof name) && text) {
        if (!modifier_from_name(name))
            return koma_error_set(error, "\"%s\" is not Ctrl, Shift, Alt or Super", name);
        parsed->modifiers |= modifier_from_name(name);
    }
    parsed->key = koma_key_from_name(name, error);
    return parsed->key != KOMA_KEY_NONE;
}

static binding *find_bound(const keys *self, chord pressed) {
    for (size_t i = 0; i < self->bindings.count; i++)
        if (same_keys(self->bindings.items[i].chord, pressed)) return &self->bindings.items[i];
    return NULL;
}

typedef void (*binding_fn)(koma_engine *k, const binding *each, void *user);

// Visits the bindings that are in force. Commands' own keys are read afresh each time, so they come
// and go with their plugins.
static void each_binding(koma_engine *k, const keys *self, binding_fn visit, void *user) {
    const koma_command *command;
    for (size_t i = 0; (command = koma_command_at(k, i)); i++) {
        char text[CHORD_SIZE];
        for (const char *rest = command->key; koma_names_next(&rest, ',', text, sizeof text);) {
            binding own;
            koma_error error;
            snprintf(own.line, sizeof own.line, "%s", command->name);
            if (*text && !parse_chord(text, &own.chord, &error))
                koma_misuse(k, "the key of the command %s: %s", command->name, error.message);
            else if (*text && !find_bound(self, own.chord))
                visit(k, &own, user);
        }
    }
    for (size_t i = 0; i < self->bindings.count; i++)
        if (self->bindings.items[i].line[0]) visit(k, &self->bindings.items[i], user);
}

static void match(koma_engine *k, const binding *each, void *wanted) {
    (void)k;
    if (same_keys(each->chord, ((binding *)wanted)->chord)) *(binding *)wanted = *each;
}

// A copy, because the line that it runs may change the bindings. Its line is empty if there is
// none.
static binding look_up(koma_engine *k, const keys *self, chord pressed) {
    binding found = {.chord = pressed};
    each_binding(k, self, match, &found);
    return found;
}

static void run_with(koma_engine *k, const char *line, const char *word) {
    char whole[LINE_SIZE + sizeof " off"];
    snprintf(whole, sizeof whole, "%s %s", line, word);
    koma_command_run(k, whole);
}

static void begin_hold(koma_engine *k, keys *self, const binding *found) {
    for (size_t i = 0; i < MAX_HOLDS; i++) {
        if (self->holds[i].chord.key) continue;
        self->holds[i] = *found;
        run_with(k, found->line, "on");
        return;
    }
}

// KOMA_KEY_NONE ends them all.
static void end_holds(koma_engine *k, keys *self, koma_key key) {
    for (size_t i = 0; i < MAX_HOLDS; i++) {
        binding held = self->holds[i];
        if (!held.chord.key || (key && key != held.chord.key)) continue;
        self->holds[i].chord.key = KOMA_KEY_NONE;
        run_with(k, held.line, "off");
    }
}

static void on_press(koma_engine *k, keys *self, koma_event *event) {
    chord pressed = {event->key, event->modifiers, false};
    // A modifier that is bound as a key does not modify itself.
    if (event->key >= KOMA_KEY_LEFT_CTRL)
        pressed.modifiers &= ~(1u << (event->key - KOMA_KEY_LEFT_CTRL) % 4);
    binding found = look_up(k, self, pressed);
    // Games hold Shift to run and Ctrl to crouch, which should not disable F12.
    if (!found.line[0] && event->key >= KOMA_KEY_F1 && event->key <= KOMA_KEY_F12 &&
        !(event->modifiers & (KOMA_ALT | KOMA_SUPER)))
        found = look_up(k, self, (chord){.key = event->key});
    if (!found.line[0]) return;

    event->consumed = true;
    if (event->repeat) return;
    if (found.chord.hold)
        begin_hold(k, self, &found);
    else
        koma_command_run(k, found.line);
}

static void on_event(koma_engine *k, void *user, void *arg) {
    koma_event *event = arg;
    if (event->type == KOMA_EVENT_FOCUS_LOST) end_holds(k, user, KOMA_KEY_NONE);
    if (event->type != KOMA_EVENT_KEY || !koma_key_name(event->key)) return;
    if (!event->down)
        end_holds(k, user, event->key);
    else if (!event->consumed)
        on_press(k, user, event);
}

static void log_binding(koma_engine *k, const binding *each, void *user) {
    (void)user;
    char modifiers[CHORD_SIZE] = "";
    for (size_t i = 0, used = 0; i < KOMA_COUNT(modifier_names); i++)
        if (each->chord.modifiers & 1u << i)
            used += (size_t)snprintf(modifiers + used, sizeof modifiers - used, "%s+",
                                     modifier_names[i]);
    koma_log(k, KOMA_LOG_INFO, "%s%s%s: %s", each->chord.hold ? "hold " : "", modifiers,
             koma_key_name(each->chord.key), each->line[0] ? each->line : "not bound");
}

static bool store(koma_engine *k, keys *self, chord where, const char *line) {
    binding *slot = find_bound(self, where);
    if (!slot) slot = koma_array_push(koma_engine_allocator(k), &self->bindings);
    if (!slot) return koma_refuse(k, "out of memory");
    slot->chord = where;
    snprintf(slot->line, sizeof slot->line, "%s", line);
    return true;
}

static bool check_line(koma_engine *k, const char *line) {
    if (strlen(line) >= LINE_SIZE)
        return koma_refuse(k, "bind: a line has at most %d bytes", LINE_SIZE - 1);
    char name[LINE_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(line, blanks), line);
    // Running a name that no command has gives the usual refusal, with its guess.
    return koma_command_find(k, name) || koma_command_run(k, name);
}

static bool bind(koma_engine *k, void *user, const char *text) {
    if (!*text) {
        each_binding(k, user, log_binding, NULL);
        return true;
    }
    size_t length = hold_length(text) + strcspn(text + hold_length(text), blanks);
    const char *line = text + length + strspn(text + length, blanks);
    char word[CHORD_SIZE];
    snprintf(word, sizeof word, "%.*s", (int)length, text);
    chord where;
    koma_error error;
    if (!parse_chord(word, &where, &error)) return koma_refuse(k, "bind: %s", error.message);
    if (*line) return check_line(k, line) && store(k, user, where, line);

    binding found = look_up(k, user, where);
    log_binding(k, &found, NULL);
    return true;
}

static bool unbind(koma_engine *k, void *user, const char *text) {
    chord where;
    koma_error error;
    if (!parse_chord(text, &where, &error)) return koma_refuse(k, "unbind: %s", error.message);
    return store(k, user, where, "");
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    koma_hook_add(k, KOMA_ON_EVENT, on_event, data, KOMA_EVENT_PRIORITY_KEYS);
    koma_command_add(k, &(koma_command){"bind", "[KEY [LINE]] Shows or sets what a key runs",
                                        .run = bind, .user = data});
    koma_command_add(
        k, &(koma_command){"unbind", "KEY Leaves a key to the game", .run = unbind, .user = data});
}

static void stop(koma_engine *k, void *state, void *data) {
    (void)state;
    koma_free(koma_engine_allocator(k), ((keys *)data)->bindings.items);
}

const koma_plugin *koma_keys_plugin(void) {
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "keys",
        .version = KOMA_VERSION,
        .summary = "Runs commands from keys",
        .priority = -50,
        .data_size = sizeof(keys),
        .start = start,
        .stop = stop,
    };
    return &plugin;
}
