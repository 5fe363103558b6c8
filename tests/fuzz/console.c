// Typing in the console. Control characters are keys. Whatever it remembers, the game starts again.
#include "desk.h"
#include "press.h"

static void type(desk *self, uint8_t byte) {
    static const koma_key keys[' '] = {
        [1] = KOMA_KEY_HOME,     [2] = KOMA_KEY_LEFT,         [3] = KOMA_KEY_F1,
        [4] = KOMA_KEY_DELETE,   [5] = KOMA_KEY_END,          [6] = KOMA_KEY_RIGHT,
        [7] = KOMA_KEY_GRAVE,    ['\b'] = KOMA_KEY_BACKSPACE, ['\t'] = KOMA_KEY_TAB,
        ['\n'] = KOMA_KEY_ENTER, [11] = KOMA_KEY_UP,          [12] = KOMA_KEY_DOWN,
        [14] = KOMA_KEY_PAGE_UP, [15] = KOMA_KEY_PAGE_DOWN,   [16] = KOMA_KEY_F2,
    };
    const char letter[] = {(char)byte, '\0'};
    if (byte >= ' ') {
        // Platforms give only UTF-8.
        koma_event_emit(self->k,
                        &(koma_event){KOMA_EVENT_TEXT, .text = byte < 128 ? letter : "星"});
        return;
    }
    if (keys[byte]) key_tap(self->k, keys[byte]);
    desk_step(self);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    desk self;
    desk_open(&self);
    fuzz_require(desk_start(&self));
    key_tap(self.k, KOMA_KEY_F1);
    desk_step(&self);
    for (size_t i = 0; i < size; i++) type(&self, data[i]);
    desk_step(&self);
    desk_stop(&self);
    fuzz_require(desk_start(&self));
    desk_close(&self);
    return 0;
}
