// Questions about a finished sheet.
#include <koma/sheet.h>

#include <string.h>

int koma_sheet_find_frame(const koma_sheet *sheet, const char *name) {
    for (int i = 0; i < sheet->frame_count; i++)
        if (!strcmp(sheet->frames[i].name, name)) return i;
    return -1;
}

const koma_sheet_clip *koma_sheet_find_clip(const koma_sheet *sheet, const char *name) {
    if (!*name) return &sheet->whole;
    for (int i = 0; i < sheet->clip_count; i++)
        if (!strcmp(sheet->clips[i].name, name)) return &sheet->clips[i];
    return NULL;
}

const koma_sheet_slice *koma_sheet_find_slice(const koma_sheet *sheet, const char *name) {
    for (int i = 0; i < sheet->slice_count; i++)
        if (!strcmp(sheet->slices[i].name, name)) return &sheet->slices[i];
    return NULL;
}

static bool has_begun(const void *key, uint64_t frame) {
    return ((const koma_sheet_key *)key)->frame <= (int)frame;
}

const koma_sheet_key *koma_sheet_slice_at(const koma_sheet_slice *slice, int frame) {
    if (!slice || frame < 0) return NULL;
    size_t begun = koma_bisect(slice->keys, (size_t)slice->key_count, sizeof *slice->keys,
                               (uint64_t)frame, has_begun);
    if (!begun) return NULL;
    const koma_sheet_key *key = &slice->keys[begun - 1];
    return key->bounds.width > 0 && key->bounds.height > 0 ? key : NULL;
}

int koma_sheet_frame_at(const koma_sheet *sheet, const koma_sheet_clip *clip, int64_t ms) {
    if (!clip->repeat) {
        int64_t length = 0;
        for (int step = 0; step < clip->frame_count; step++)
            length += sheet->frames[clip->frames[step]].ms;
        if (length) ms %= length;
    }
    int step = 0;
    for (; step < clip->frame_count - 1 && ms >= sheet->frames[clip->frames[step]].ms; step++)
        ms -= sheet->frames[clip->frames[step]].ms;
    return clip->frames[step];
}

const char *koma_sheet_direction_name(koma_sheet_direction direction) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    return (size_t)direction < KOMA_COUNT(names) ? names[direction] : "";
}

bool koma_sheet_render(const koma_sheet *sheet, int index, koma_image *image,
                       const koma_allocator *allocator, koma_error *error) {
    *image = (koma_image){0};
    if (index < 0 || index >= sheet->frame_count)
        return koma_error_set(error, "there is no frame %d among %d", index, sheet->frame_count);
    const koma_sheet_frame *frame = &sheet->frames[index];
    if (!koma_image_create(image, allocator, frame->width, frame->height, error)) return false;
    koma_image_copy(image, frame->x, frame->y, &frame->image,
                    (koma_area){0, 0, frame->image.width, frame->image.height});
    return true;
}
