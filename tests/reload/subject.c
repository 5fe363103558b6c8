// The game that the tests reload. STEP tells one build from another. GROWN moves and adds fields,
// BARE leaves the state undescribed, and FAULTY goes wrong where `subject.fault` says.
#include <koma/koma.h>

#include <stdlib.h>

typedef struct {
#ifdef GROWN
    int32_t added;
#endif
    int32_t total, presses, by_task, bonus, roll;
} subject;

#ifdef GROWN
#define ADDED_FIELD KOMA_FIELD(subject, added),
#else
#define ADDED_FIELD
#endif
KOMA_TYPE(subject_type, subject, ADDED_FIELD KOMA_FIELD(subject, total),
          KOMA_FIELD(subject, presses), KOMA_FIELD(subject, by_task), KOMA_FIELD(subject, bonus),
          KOMA_FIELD(subject, roll));

static const char *const tasks[] = {"none", "durable", "opener", "later", "brief", NULL};
enum { DURABLE = 1, OPENER, LATER, BRIEF };
static const char *const faults[] = {"tick",  "abort",         "overflow", "draw",
                                     "start", "refusal",       "stop",     "command",
                                     "task",  "task_overflow", NULL};
enum { TICK, ABORT, OVERRUN, DRAW, START, REFUSAL, STOP, COMMAND, TASK, TASK_OVERFLOW };

static int32_t chosen(koma_engine *k, const char *name) {
    return *koma_setting_find(k, name)->integer;
}

static bool is_due(koma_engine *k, int32_t fault) {
#ifdef FAULTY
    return chosen(k, "subject.fault") == fault;
#else
    (void)k, (void)fault;
    return false;
#endif
}

// Not 0, at which a sanitizer would end the process by itself.
static void crash(void) {
    int *volatile nowhere = (int *)16;
    *nowhere = 1; // NOLINT(clang-analyzer-core.NullDereference)
}

static int recurse(const volatile int *above) {
    volatile int here[16] = {above[0] + 1};
    return here[0] < 0 ? 0 : recurse(here) + here[1];
}

static void count(koma_task *t) {
    subject *g = koma_task_state(t);
    for (;;) {
        if (is_due(koma_task_engine(t), TASK)) crash();
        if (is_due(koma_task_engine(t), TASK_OVERFLOW)) recurse(&g->by_task);
        g->by_task += STEP;
        koma_wait(t, 1);
    }
}

static void add_step(koma_engine *k, void *data) {
    (void)k;
    (*(subject **)data)->by_task += STEP;
}

// Holds a pointer to the state, and a callback, across its wait.
static void brief(koma_task *t) {
    subject *g = koma_task_state(t);
    koma_defer(t, add_step, &g, sizeof g);
    koma_wait(t, 20);
    g->by_task += 1000 * STEP;
}

static bool poke(koma_engine *k, void *user, const char *text) {
    (void)user, (void)text;
    if (is_due(k, COMMAND)) crash();
    return true;
}

static void ready(koma_engine *k, void *user, void *arg) {
    (void)user, (void)arg;
    if (koma_plugin_find(k, "addon")) koma_log(k, KOMA_LOG_INFO, "ready with the add-on");
}

static void start(koma_engine *k, subject *g) {
    static int32_t task, fault;
    koma_setting_add(k, &(koma_setting){"subject.task", .integer = &task, .choices = tasks});
    koma_setting_add(k, &(koma_setting){"subject.fault", .integer = &fault, .choices = faults});
    koma_setting_add(
        k, &(koma_setting){"subject.bonus", .scope = KOMA_SETTING_STATE, .integer = &g->bonus});
    koma_command_add(k, &(koma_command){"poke", .run = poke});
    koma_hook_add(k, KOMA_ON_READY, ready, NULL, 0);
    koma_cue(k, KOMA_CUE_SHOW, "music", NULL, 0);
    g->roll = koma_random_int(k, 0, 1000);
#ifdef GROWN
    g->added = 7;
#endif
    if (task == DURABLE) koma_durable_plain(k, count, .limit = 1);
    if (task == DURABLE || task == OPENER) koma_spawn_plain(k, count, .durable = task == DURABLE);
    if (is_due(k, START)) crash();
    if (is_due(k, REFUSAL)) koma_fail(k, "the level is missing");
}

static void stop(koma_engine *k, subject *g) {
    (void)g;
    if (is_due(k, STOP)) crash();
}

static void tick(koma_engine *k, subject *g) {
    g->total += STEP + g->bonus;
    g->presses += koma_input_pressed(k, "confirm") * STEP;
    g->roll = koma_random_int(k, 0, 1000);
    if (is_due(k, TICK)) {
        koma_cue(k, KOMA_CUE_ACT, "save", NULL, 0);
        crash();
    }
    if (is_due(k, ABORT)) abort();
    if (is_due(k, OVERRUN)) recurse(&g->total);
    if (koma_tick_number(k) != 5) return;
    if (chosen(k, "subject.task") == LATER) koma_spawn_plain(k, count, .priority = 0);
    if (chosen(k, "subject.task") == BRIEF) koma_spawn_plain(k, brief, .priority = 0);
}

static void draw(koma_engine *k, const subject *g) {
    (void)g;
    koma_draw_push(k);
    if (is_due(k, DRAW)) crash();
    koma_draw_clear(k, koma_rgb(STEP));
    koma_draw_pop(k);
}

#ifdef BARE
#define TYPE (0 ? &subject_type : NULL)
#else
#define TYPE &subject_type
#endif
KOMA_GAME(subject, tick, draw, .start = start, .stop = stop, .type = TYPE)
