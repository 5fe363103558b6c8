// Small plugins for the tests of the plugin host, one to a library. GUEST chooses which.
#include <koma/koma.h>

// An add-on with state of its own, which keeps a pointer into its game's.
typedef struct {
    int32_t sum;
} tally;
KOMA_TYPE(tally_type, tally, KOMA_FIELD(tally, sum));

typedef struct {
    tally *state;
    const int32_t *first_field;
} addon_data;

static void add_up(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    const addon_data *self = user;
    self->state->sum += *self->first_field;
}

static void start_addon(koma_engine *k, void *state, void *data) {
    *(addon_data *)data = (addon_data){state, koma_block_find(k, "subject")->memory};
    koma_hook_add(k, KOMA_ON_TICK, add_up, data, 0);
}

static void say(koma_engine *k, void *word, void *arg) {
    (void)arg;
    koma_log(k, KOMA_LOG_INFO, "%s", (const char *)word);
}

static bool do_nothing(koma_engine *k, void *user, const char *text) {
    (void)k, (void)user, (void)text;
    return true;
}

static void start_halfway(koma_engine *k, void *state, void *data) {
    (void)state;
    static const koma_renderer table = {KOMA_PROVIDES(koma_renderer)};
    koma_hook_add(k, KOMA_ON_TICK, say, "halfway ticks", 0);
    koma_post_listen(k, "halfway", say, "halfway hears");
    koma_command_add(k, &(koma_command){"halfway", .run = do_nothing});
    koma_setting_add(k, &(koma_setting){"halfway.on", .boolean = data});
    koma_service_add(k, &table.service);
    koma_fail(k, "its file is missing");
}

static char removed[] = "removed", added[] = "added", last[] = "last";

static void juggle(koma_engine *k, void *user, void *arg) {
    say(k, "juggle", arg);
    koma_hook_remove(k, "show", juggle, user);
    koma_hook_remove(k, "show", say, removed);
    koma_hook_add(k, "show", say, added, -1);
}

static void start_juggler(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_hook_add(k, "show", say, last, 2);
    koma_hook_add(k, "show", say, removed, 1);
    koma_hook_add(k, "show", juggle, NULL, 0);
}

// The renderer's table as an older header would have had it, and whatever follows it in memory.
typedef struct {
    koma_service service;
    void (*submit)(koma_engine *k, const koma_draw_list *list);
} old_renderer;
#define old_renderer_name koma_renderer_name
#define old_renderer_version koma_renderer_version

static void submit(koma_engine *k, const koma_draw_list *list);
static const struct {
    old_renderer table;
    const char *beyond[3];
} old = {{KOMA_WRAPS(old_renderer), submit}, {"not", "a", "function"}};

static void submit(koma_engine *k, const koma_draw_list *list) {
    say(k, "old submit", NULL);
    KOMA_SERVICE_BELOW(k, old_renderer, submit, &old.table)->submit(k, list);
}

static void start_old_table(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    koma_service_add(k, &old.table.service);
}

static const struct {
    koma_plugin addon, egg, hen, future, halfway, juggler, old_table;
} guests = {
    .addon = {KOMA_ABI, "addon", .needs = KOMA_NAMES("subject"), .state_size = sizeof(tally),
              .state_type = &tally_type, .data_size = sizeof(addon_data), .start = start_addon},
    .egg = {KOMA_ABI, "egg", .needs = KOMA_NAMES("hen")},
    .hen = {KOMA_ABI, "hen", .needs = KOMA_NAMES("egg")},
    .future = {KOMA_ABI + 1, .name = "future"},
    .halfway = {KOMA_ABI, "halfway", .state_size = 8, .data_size = 1, .start = start_halfway},
    .juggler = {KOMA_ABI, "juggler", .start = start_juggler},
    .old_table = {KOMA_ABI, "old_table", .start = start_old_table},
};

const koma_plugin *koma_plugin_entry(void) { return &guests.GUEST; }
