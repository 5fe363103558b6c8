// Tasks that wait for clips.
#include "actors.h"

static koma_topic end_of(koma_actor actor, uint32_t ticket) {
    return (koma_topic){"anim.end", {actor.id.index, ticket}};
}

koma_clip_end koma_await_anim(koma_task *t, koma_actor actor, const char *clip) {
    koma_engine *k = koma_task_engine(t);
    anim_stage *stage = koma_anim_enter_actor(k, KOMA_SIM, actor, __func__);
    if (!stage || !koma_actor_play(k, actor, clip)) {
        koma_wait(t, 1);
        return KOMA_CLIP_REFUSED;
    }
    uint32_t ticket = (uint32_t)(stage->head->tickets++ % UINT32_MAX) + 1;
    stage->actors[actor.id.index].ticket = ticket;
    uint8_t end = KOMA_CLIP_INTERRUPTED;
    koma_await_signal(t, end_of(actor, ticket), &end, sizeof end, KOMA_FOREVER);
    return (koma_clip_end)end;
}

void koma_anim_wake_waiter(koma_engine *k, const anim_notice *notice) {
    uint8_t end = (uint8_t)notice->public.end;
    if (koma_plugin_find(k, "task"))
        koma_signal_now(k, end_of(notice->public.actor, notice->ticket), &end, sizeof end);
}

void koma_anim_cancel_tasks(koma_engine *k, koma_actor actor) {
    if (koma_plugin_find(k, "task")) koma_owner_end(k, koma_actor_owner(actor));
}
