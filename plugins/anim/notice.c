// Notices wait in a queue until the actors are at rest, so that hooks never run inside the runtime
// or on a task's small stack.
#include "actors.h"

#include <koma/hook.h>

anim_notice *koma_anim_notify(anim_stage *stage, anim_ref ref, const koma_anim_clip *clip) {
    anim_notice *notice = koma_array_push(koma_engine_allocator(stage->k), &stage->notices);
    if (!notice) {
        koma_fail(stage->k, "out of memory for the notices of animations");
        return NULL;
    }
    *notice =
        (anim_notice){.public = {.actor = {koma_pool_id_at(stage->slots, ref.actor->links.index)},
                                 .tag = ref.actor->tag,
                                 .clip = clip ? clip->name : "",
                                 .action = clip ? clip->action : ""}};
    return notice;
}

void koma_anim_announce_frame(anim_stage *stage, anim_ref ref) {
    const anim_actor *actor = ref.actor;
    koma_anim_range events = anim_frames(actor)[actor->frame].events;
    for (size_t i = 0; i < events.count; i++) {
        anim_notice *notice = koma_anim_notify(stage, ref, actor->links.clip);
        if (notice) notice->public.event = actor->links.set->def->names[events.first + i];
    }
}

void koma_anim_deliver(anim_stage *stage) {
    if (stage->round) return;
    for (size_t i = 0, round_end = 0; i < stage->notices.count; i++) {
        if (i == round_end) {
            round_end = stage->notices.count;
            stage->round++;
        }
        anim_notice notice = stage->notices.items[i]; // a hook may make the queue move
        koma_hook_run(stage->k, notice.public.event ? KOMA_ON_CLIP_EVENT : KOMA_ON_CLIP_END,
                      &notice.public);
        if (notice.ticket) koma_anim_wake_waiter(stage->k, &notice);
    }
    stage->notices.count = 0;
    stage->round = 0;
}

void koma_anim_commit(anim_stage *stage, anim_ref ref) {
    if (ref.actor->links.set) koma_anim_arm(stage, ref);
    if (stage->notices.count && koma_world_now(stage->k) == KOMA_START) koma_anim_deliver(stage);
}
