// Tasks act at random, and a plain list predicts which of them runs next, and when.
#include "stage.h"

enum { MOST = 3000, TICKS = 150 };

typedef struct {
    koma_id id;
    int parent, priority, group;
    uint32_t left; // ticks of its own time until it is due
    bool alive, listening, in_round;
} model_task;

static struct {
    model_task tasks[MOST];
    int count, resumes, faults;
    bool paused[2];
    koma_rng rng;
} model;

static const char *const groups[] = {"even", "odd"};
static const koma_topic bell = {.name = "bell"};

static int roll(int sides) { return koma_rng_int(&model.rng, 0, sides - 1); }
static bool is_ready(const model_task *m) {
    return m->alive && !m->left && !model.paused[m->group];
}

static int predict(void) {
    for (int attempt = 0; attempt < 2; attempt++) {
        int best = -1;
        for (int i = 0; i < model.count; i++) {
            model_task *m = &model.tasks[i];
            if (attempt) m->in_round = is_ready(m);
            if (m->in_round && m->alive && (best < 0 || m->priority < model.tasks[best].priority))
                best = i;
        }
        if (best >= 0) return best;
    }
    return -1;
}

static void model_end(int index) {
    model.tasks[index].alive = false;
    for (int i = index + 1; i < model.count; i++)
        if (model.tasks[i].parent >= 0 && !model.tasks[model.tasks[i].parent].alive)
            model.tasks[i].alive = false;
}

static void actor(koma_task *t, const int *index);

static void spawn(koma_engine *k, int parent) {
    if (model.count == MOST) return;
    model_task *m = &model.tasks[model.count];
    *m = (model_task){.parent = parent, .priority = roll(3) - 1, .alive = true};
    m->group = roll(2);
    m->id =
        koma_spawn(k, actor, int, model.count, .priority = m->priority, .group = groups[m->group],
                   .parent = parent < 0 ? (koma_id){0} : model.tasks[parent].id);
    m->alive = m->id.generation != 0; // refused at the limit
    model.count++;
}

static void ring(koma_engine *k) {
    for (model_task *m = model.tasks; m < model.tasks + model.count; m++)
        if (m->listening) m->left = 0;
    koma_signal_now(k, bell, NULL, 0);
}

static void actor(koma_task *t, const int *index) {
    koma_engine *k = koma_task_engine(t);
    for (model_task *m = &model.tasks[*index];; model.resumes++) {
        model.faults += predict() != *index;
        m->in_round = m->listening = false;
        int action = roll(20), victim = model.count - 1 - roll(model.count) / 8;
        if (action < 4) spawn(k, action < 2 ? *index : -1);
        if (action == 4 && roll(8) == 0) ring(k);
        if (action == 5) victim = *index;
        if (action == 5 || action == 6) model_end(victim);
        if (action == 5) return;
        if (action == 6) koma_task_cancel(k, model.tasks[victim].id);
        m->left = 1 + (uint32_t)roll(action < 10 ? 2 : 20);
        m->listening = action > 16;
        if (m->listening)
            koma_await_signal(t, bell, NULL, 0, m->left);
        else
            koma_wait(t, m->left);
    }
}

static void direct(koma_engine *k) {
    for (int i = roll(6); i--;) spawn(k, -1);
    int group = roll(20);
    if (group < 2) koma_group_pause(k, groups[group], model.paused[group] ^= 1);
}

static uint64_t play(uint64_t seed, bool with_detours) {
    koma_engine *k = stage(NULL, seed % 2 ? "task.limit=40" : "task.limit=400");
    memset(&model, 0, sizeof model);
    model.rng = koma_rng_seed(seed);
    koma_snapshot snapshot = {0};
    uint64_t hashes = 0;
    for (int tick = 0; tick < TICKS; tick++) {
        if (with_detours) {
            __typeof__(model) before = model;
            assert_true(koma_snapshot_save(k, &snapshot));
            model.rng = koma_rng_seed(~seed);
            next_tick = direct;
            koma_tick(k);
            assert_true(koma_snapshot_restore(k, &snapshot));
            model = before;
        }
        next_tick = direct;
        koma_tick(k);
        assert_int_equal(model.faults, 0);
        assert_int_equal(predict(), -1);
        for (model_task *m = model.tasks; m < model.tasks + model.count; m++) {
            assert_int_equal(koma_task_alive(k, m->id), m->alive);
            m->left -= m->left && !model.paused[m->group];
        }
        hashes = hashes * 31 + koma_state_hash(k);
    }
    assert_true(model.resumes > 100);
    koma_snapshot_free(k, &snapshot);
    rig_stop(&rig);
    return hashes;
}

TEST(scheduler_matches_the_model_with_and_without_rewinds) {
    for (uint64_t seed = 1; seed <= 8; seed++)
        assert_int_equal(play(seed, false), play(seed, true));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scheduler_matches_the_model_with_and_without_rewinds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
