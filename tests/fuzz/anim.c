// Any set that is accepted has sound tables, and every question about it has an answer.
#include "fuzz.h"

#include <koma/anim_load.h>

static void question(const koma_anim_def *def) {
    fuzz_require(koma_anim_check(def, NULL));
    for (uint8_t i = 0; i < 48; i++) {
        koma_anim_stance stance = {(uint8_t)(i % def->band_count), i % 8, i % 3, i / 8 % 2};
        fuzz_require(koma_anim_choose(def, stance, i).clip < def->clip_count);
    }
    for (const koma_anim_clip *clip = def->clips; clip < def->clips + def->clip_count; clip++) {
        double ms = koma_clip_ms(def, clip);
        fuzz_require(isfinite(koma_clip_travel(def, clip, ms).x));
        fuzz_require(koma_clip_frame(def, clip, ms / 2) < def->frames + def->frame_count);
        fuzz_require(koma_anim_find(def, (koma_anim_stance){0}, clip->name).match !=
                     KOMA_MATCH_NONE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static koma_sheet sheet;
    if (!sheet.frame_count)
        fuzz_require(
            koma_sheet_load(&sheet, NULL, SOURCE_DIR "/tests/anim/data/dots.json", NULL, NULL));
    size_t budget = 1 << 20;
    koma_allocator allocator = fuzz_allocator(&budget);
    koma_json json;
    koma_error error = {.message = ""};
    if (!koma_json_parse(&json, NULL, "fuzz", data, size, &error)) return 0;
    koma_anim_def *def = koma_anim_build(&allocator, &json, &sheet, &error);
    koma_json_free(&json);
    if (def) question(def);
    fuzz_require(def || error.message[0]);
    koma_free(&allocator, def);
    return 0;
}
