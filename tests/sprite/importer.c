// An add-on's importer: each byte of a .grey file is a frame of 2x2 pixels in that shade.
#include <koma/sprite.h>

#include <string.h>

static bool import(koma_sheet *sheet, const koma_sheet_source *source, koma_error *error) {
    sheet->frames = koma_sheet_alloc(sheet, source->size, sizeof *sheet->frames, error);
    if (!sheet->frames) return false;
    for (size_t i = 0; i < source->size; i++) {
        koma_sheet_frame *frame = &sheet->frames[sheet->frame_count++];
        *frame = (koma_sheet_frame){.ms = source->data[i], .width = 2, .height = 2};
        if (!koma_sheet_create_image(sheet, &frame->image, 2, 2, error)) return false;
        memset(frame->image.pixels, source->data[i], 2 * 2 * 4);
    }
    return true;
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state, (void)data;
    static const koma_sprite_importer grey = {KOMA_PROVIDES(koma_sprite_importer), ".grey", import};
    koma_service_add(k, &grey.service);
}

KOMA_PLUGIN(.name = "grey", .start = start)
