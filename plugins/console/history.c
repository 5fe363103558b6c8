// The lines that were entered, kept from run to run in the user folder.
#include "internal.h"

#include <koma/assets.h>
#include <koma/serial.h>

#include <string.h>

#define HISTORY_FILE "console-history.txt"

static void append(koma_engine *k, history *self, const char *line) {
    const koma_allocator *allocator = koma_engine_allocator(k);
    if (self->lines.count && strcmp(self->lines.items[self->lines.count - 1], line) == 0) return;
    if (self->lines.count == HISTORY_LINES) {
        koma_free(allocator, self->lines.items[0]);
        memmove(self->lines.items, self->lines.items + 1, --self->lines.count * sizeof(char *));
    }
    char *copy =
        koma_array_reserve(allocator, &self->lines, 1u) ? koma_text_copy(allocator, line) : NULL;
    if (copy) self->lines.items[self->lines.count++] = copy;
}

void koma_console_history_load(koma_engine *k, history *self) {
    if (self->loaded) return;
    self->loaded = true;
    koma_path path;
    koma_bytes bytes;
    if (!koma_user_path(k, HISTORY_FILE, &path, NULL) ||
        !koma_file_read(koma_engine_allocator(k), path.text, 1 << 20, &bytes, NULL))
        return;
    for (char *rest = (char *)bytes.data; *(rest += strspn(rest, "\r\n"));) {
        char line[LINE_SIZE];
        size_t length = strcspn(rest, "\r\n");
        snprintf(line, sizeof line, "%.*s", (int)length, rest);
        append(k, self, line);
        rest += length;
    }
    koma_free(koma_engine_allocator(k), bytes.data);
}

// Written at once, since the next command may be the one that crashes.
void koma_console_history_add(koma_engine *k, history *self, const char *line) {
    self->back = 0;
    append(k, self, line);
    koma_buffer text = {0};
    koma_writer out = {koma_engine_allocator(k), &text, false};
    for (size_t i = 0; i < self->lines.count; i++) {
        koma_write_bytes(&out, self->lines.items[i], strlen(self->lines.items[i]));
        koma_write_bytes(&out, "\n", 1);
    }
    koma_path path;
    if (!out.failed && koma_user_path(k, HISTORY_FILE, &path, NULL))
        koma_file_write(path.text, text.items, text.count, NULL);
    koma_free(out.allocator, text.items);
}

void koma_console_history_step(history *self, bool older, char line[LINE_SIZE]) {
    if (self->back == (older ? self->lines.count : 0)) return;
    if (!self->back) memcpy(self->draft, line, LINE_SIZE);
    self->back = older ? self->back + 1 : self->back - 1;
    snprintf(line, LINE_SIZE, "%s",
             self->back ? self->lines.items[self->lines.count - self->back] : self->draft);
}

void koma_console_history_free(koma_engine *k, history *self) {
    for (size_t i = 0; i < self->lines.count; i++)
        koma_free(koma_engine_allocator(k), self->lines.items[i]);
    koma_free(koma_engine_allocator(k), self->lines.items);
}
