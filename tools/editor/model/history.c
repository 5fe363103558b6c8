#include "history.h"

#include <string.h>

static char *copy_part(const koma_allocator *allocator, const char *text, size_t length) {
    char *copy = koma_alloc(allocator, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

void history_forget_undone(history *self) {
    while (self->steps.count > self->done) {
        const history_step *step = &self->steps.items[--self->steps.count];
        koma_free(self->allocator, step->before);
        koma_free(self->allocator, step->after);
    }
}

bool history_record(history *self, char *text, history_step step) {
    const char *old = self->text;
    size_t old_end = strlen(old), end = strlen(text), at = 0;
    while (old[at] && old[at] == text[at]) at++;
    while (old_end > at && end > at && old[old_end - 1] == text[end - 1]) old_end--, end--;
    if (old_end == at && end == at) {
        koma_free(self->allocator, text);
        return true;
    }
    step.at = at;
    step.before = copy_part(self->allocator, old + at, old_end - at);
    step.after = copy_part(self->allocator, text + at, end - at);
    if (!step.before || !step.after || !koma_array_reserve(self->allocator, &self->steps, 1u)) {
        koma_free(self->allocator, step.before);
        koma_free(self->allocator, step.after);
        koma_free(self->allocator, text);
        return false;
    }
    history_forget_undone(self);
    self->steps.items[self->steps.count++] = step;
    self->done++;
    koma_free(self->allocator, self->text);
    self->text = text;
    return true;
}

static bool replace(history *self, size_t at, const char *old, const char *with) {
    const char *tail = self->text + at + strlen(old);
    size_t length = strlen(with), tail_size = strlen(tail) + 1;
    char *text = koma_alloc(self->allocator, at + length + tail_size, 1);
    if (!text) return false;
    memcpy(text, self->text, at);
    memcpy(text + at, with, length + 1);
    memcpy(text + at + length, tail, tail_size);
    koma_free(self->allocator, self->text);
    self->text = text;
    return true;
}

const history_step *history_undo(history *self) {
    const history_step *step = self->done ? &self->steps.items[self->done - 1] : NULL;
    if (!step || !replace(self, step->at, step->after, step->before)) return NULL;
    self->done--;
    return step;
}

const history_step *history_redo(history *self) {
    const history_step *step =
        self->done < self->steps.count ? &self->steps.items[self->done] : NULL;
    if (!step || !replace(self, step->at, step->before, step->after)) return NULL;
    self->done++;
    return step;
}

void history_free(history *self) {
    self->done = 0;
    history_forget_undone(self);
    koma_free(self->allocator, self->steps.items);
    koma_free(self->allocator, self->text);
}
