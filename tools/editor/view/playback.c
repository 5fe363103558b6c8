// The selection and the playhead.
#include "editor.h"

static int clamp_index(int index, int count) {
    return index < 0 ? 0 : index < count ? index : count - 1;
}

double playback_lap_ms(const editor *e) { return e->lap[e->shown->frames.count - 1].end_ms; }

double playback_head_ms(const editor *e) {
    double lap = playback_lap_ms(e);
    if (e->ms <= lap || lap == 0) return fmin(e->ms, lap);
    double into = fmod(e->ms, lap);
    return into == 0 && e->frame > 0 ? lap : into;
}

void playback_sync(editor *e) {
    document *doc = &e->doc;
    if (!doc->root) return;
    document_settle(doc);
    if (doc->refusal.message[0]) editor_say(e, true, "%s", doc->refusal.message);
    doc->refusal.message[0] = '\0';

    if (e->clip != doc->clip) {
        e->clip = doc->clip;
        e->frame = e->anchor = 0;
        e->ms = e->timeline.left_ms = 0;
        e->box = -1;
        e->preview.fitted = e->timeline.manual = false;
        e->list.reveals = true;
        e->pivot_scope = (int)pivot_scope(doc, e->clip, 0);
    }
    e->shown = &doc->def->clips[e->clip];
    e->lap = document_lap(doc, e->clip);
    e->frame = clamp_index(e->frame, e->shown->frames.count);
    e->anchor = clamp_index(e->anchor, e->shown->frames.count);
    // When times are edited, the playhead stays with its frame.
    double head = playback_head_ms(e),
           start = document_frame_start(doc, e->clip, &e->lap[e->frame]);
    if (head < start || head > e->lap[e->frame].end_ms || e->ms > koma_clip_ms(doc->def, e->shown))
        e->ms = start;
}

void playback_select_clip(editor *e, int clip) {
    e->doc.clip = clip;
    e->in_timeline = false;
    trial_switch(e, false);
}

void playback_select_frame(editor *e, int frame, bool extends) {
    e->playing = false;
    e->frame = clamp_index(frame, e->shown->frames.count);
    if (!extends) e->anchor = e->frame;
    e->ms = document_frame_start(&e->doc, e->clip, &e->lap[e->frame]);
}

void playback_seek(editor *e, double ms) {
    e->ms = fmin(fmax(ms, 0), koma_clip_ms(e->doc.def, e->shown));
    const koma_anim_frame *frame = koma_clip_frame(e->doc.def, e->shown, e->ms);
    // A clip that never ends would start again at its very end.
    if (!e->shown->laps && e->ms >= playback_lap_ms(e)) frame = &e->lap[e->shown->frames.count - 1];
    e->frame = e->anchor = (int)(frame - e->lap);
}

void playback_toggle(editor *e) {
    e->playing = !e->playing;
    if (e->playing && e->ms >= koma_clip_ms(e->doc.def, e->shown)) playback_seek(e, 0);
}

void playback_advance(editor *e, double ms) {
    double length = koma_clip_ms(e->doc.def, e->shown), next = e->ms + ms;
    if (next >= length && e->loops && length > 0)
        next = fmod(next, length);
    else if (next >= length)
        e->playing = false;
    playback_seek(e, next);
}

frame_span playback_span_of(const editor *e, int from, int to) {
    frame_span span = {e->clip, e->lap[from].source, e->lap[from].source};
    for (int i = from < to ? from : to; i <= (from < to ? to : from); i++) {
        if (e->lap[i].source < span.first) span.first = e->lap[i].source;
        if (e->lap[i].source > span.last) span.last = e->lap[i].source;
    }
    return span;
}

frame_span playback_span(const editor *e) { return playback_span_of(e, e->anchor, e->frame); }

box_place playback_box(const editor *e) {
    return (box_place){e->clip, e->lap[e->frame].source, e->box};
}
