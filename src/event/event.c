#include <koma/event.h>

bool koma_event_emit(koma_engine *k, const koma_event *event) {
    if (!koma_world_check(k, KOMA_HOST, __func__)) return false;
    koma_event copy = *event;
    if (!copy.text) copy.text = "";
    koma_hook_run(k, KOMA_ON_EVENT, &copy);
    if (copy.type == KOMA_EVENT_QUIT && !copy.consumed) koma_quit(k);
    return copy.consumed;
}
