#include "scene.h"

static void count(scene *s, bool accepted) { ++*(accepted ? &s->accepted : &s->refused); }

static void carry_out(scene *s, const order *o) {
    koma_engine *k = s->k;
    switch (o->verb) {
    case STEER: koma_actor_set_velocity(k, s->actor, koma_xy(o->x, o->y)); break;
    case PLAY: count(s, koma_actor_play(k, s->actor, o->name)); break;
    case FORCE: count(s, koma_actor_force(k, s->actor, o->name)); break;
    case QUEUE: count(s, koma_actor_queue(k, s->actor, o->name)); break;
    case CHAIN: count(s, koma_actor_chain(k, s->actor, o->name)); break;
    case STOP: koma_actor_stop(k, s->actor); break;
    case FLAG: koma_actor_set_flag(k, s->actor, o->name, o->x != 0); break;
    case LOCK: koma_actor_set_locked(k, s->actor, o->x != 0); break;
    case FACE: koma_actor_face(k, s->actor, (koma_direction)(int)o->x); break;
    case SPEED: koma_actor_set_speed(k, s->actor, o->x); break;
    case HIT_STOP: koma_actor_hit_stop(k, s->actor, (uint32_t)o->x); break;
    case DESTROY: koma_actor_destroy(k, s->actor); break;
    case CALL: o->call(s); break;
    }
}

static void on_tick(koma_engine *k, void *user, void *arg) {
    (void)k, (void)arg;
    scene *s = user;
    for (size_t i = 0; i < s->order_count; i++) carry_out(s, &s->orders[i]);
    s->order_count = 0;
    if (s->each_tick) s->each_tick(s);
}

static void on_notice(koma_engine *k, void *user, void *arg) {
    scene *s = user;
    const koma_anim_notice *notice = arg;
    const char *what = notice->end == KOMA_CLIP_FINISHED ? "finished" : "interrupted";
    if (notice->destroyed) what = "destroyed";
    size_t used = strlen(s->heard);
    snprintf(s->heard + used, sizeof s->heard - used, "%d:%s.%s ", (int)koma_tick_number(k) + 1,
             notice->action, notice->event ? notice->event : what);
    s->ends += !notice->event;
    if (!notice->event && s->on_end) s->on_end(s, notice);
}

void scene_create(scene *s) { s->actor = koma_actor_create(s->k, s->set, koma_xy(0, 0)); }

void scene_start(scene *s, const char *file, const char *setting) {
    *s = (scene){.k = NULL};
    koma_engine_desc desc = {.plugins = KOMA_PLUGINS(koma_anim_plugin(), koma_sprite_plugin(),
                                                     koma_task_plugin(), koma_draw_plugin(),
                                                     koma_builtin_find("headless")),
                             .settings = KOMA_NAMES("game.folder=" DATA, setting)};
    s->k = rig_start(&s->rig, desc);
    koma_hook_add(s->k, KOMA_ON_TICK, on_tick, s, 0);
    koma_hook_add(s->k, KOMA_ON_CLIP_END, on_notice, s, 0);
    koma_hook_add(s->k, KOMA_ON_CLIP_EVENT, on_notice, s, 0);
    if (!file) return;
    s->set = koma_anim_load(s->k, file);
    if (!s->set.key) fail_msg("%s", koma_last_error(s->k));
    give(s, CALL, .call = scene_create);
}

koma_anim scene_load(scene *s, const char *body) {
    char text[4096];
    snprintf(text, sizeof text, "{'version': 1, 'sprite': 'dots.json',\n%s}", body);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    return koma_anim_load_text(s->k, "test.anim.json", text);
}

void scene_start_with(scene *s, const char *body, const char *setting) {
    scene_start(s, NULL, setting);
    s->set = scene_load(s, body);
    if (!s->set.key) fail_msg("%s", koma_last_error(s->k));
    give(s, CALL, .call = scene_create);
}

void scene_run(scene *s, int ticks) { rig_ticks(&s->rig, ticks); }

void scene_stop(scene *s) {
    if (koma_misuse_count(s->k)) fail_msg("%s", koma_last_error(s->k));
    rig_stop(&s->rig);
}

koma_actor_info scene_look(scene *s) { return koma_actor_inspect(s->k, s->actor); }
