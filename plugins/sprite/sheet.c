// A sheet's memory, and the steps that follow every importer.
#include "import.h"

#include <koma/file.h>

#include <stdalign.h>
#include <string.h>

typedef struct koma_sheet_block {
    struct koma_sheet_block *next;
    alignas(max_align_t) unsigned char bytes[];
} block;

void *koma_sheet_alloc(koma_sheet *sheet, size_t count, size_t item_size, koma_error *error) {
    block *fresh = NULL;
    if (!item_size || count <= (SIZE_MAX - sizeof *fresh) / item_size)
        fresh = koma_alloc(&sheet->allocator, sizeof *fresh + count * item_size, 1);
    if (!fresh) {
        koma_error_set(error, "out of memory");
        return NULL;
    }
    fresh->next = sheet->blocks;
    sheet->blocks = fresh;
    return fresh->bytes;
}

void koma_sheet_free(koma_sheet *sheet) {
    for (block *next; sheet->blocks; sheet->blocks = next) {
        next = sheet->blocks->next;
        koma_free(&sheet->allocator, sheet->blocks);
    }
    *sheet = (koma_sheet){0};
}

const char *koma_sheet_copy_text(koma_sheet *sheet, const char *text, size_t size,
                                 koma_error *error) {
    if (!size) return "";
    char *copy = koma_sheet_alloc(sheet, size + 1, 1, error);
    return copy ? memcpy(copy, text, size) : NULL;
}

bool koma_sheet_check_pixels(int64_t pixels, koma_error *error) {
    return pixels <= KOMA_SHEET_MAX_PIXELS ||
           koma_error_set(error, "the frames are past the limit of %d pixels in all",
                          KOMA_SHEET_MAX_PIXELS);
}

bool koma_sheet_create_image(koma_sheet *sheet, koma_image *image, int width, int height,
                             koma_error *error) {
    if (!koma_image_check_size(width, height, error)) return false;
    sheet->pixels_used += (int64_t)width * height;
    if (!koma_sheet_check_pixels(sheet->pixels_used, error)) return false;
    *image = (koma_image){width, height,
                          koma_sheet_alloc(sheet, (size_t)width * (size_t)height, 4, error)};
    return image->pixels != NULL;
}

bool koma_sheet_create_frames(koma_sheet *sheet, int64_t count, koma_error *error) {
    if (count < 1) return koma_error_set(error, "there are no frames");
    if (count > KOMA_SHEET_MAX_FRAMES)
        return koma_error_set(error, "%lld frames are past the limit of %d", (long long)count,
                              KOMA_SHEET_MAX_FRAMES);
    sheet->frames = koma_sheet_alloc(sheet, (size_t)count, sizeof *sheet->frames, error);
    sheet->frame_count = (int)count;
    return sheet->frames != NULL;
}

static void default_text(const char **text) {
    if (!*text) *text = "";
}

static bool check_frames(koma_sheet *sheet, koma_error *error) {
    if (sheet->frame_count < 1 || sheet->frame_count > KOMA_SHEET_MAX_FRAMES)
        return koma_error_set(error, "a sheet has 1 to %d frames, not %d", KOMA_SHEET_MAX_FRAMES,
                              sheet->frame_count);
    for (int i = 0; i < sheet->frame_count; i++) {
        koma_sheet_frame *frame = &sheet->frames[i];
        default_text(&frame->name);
        if (!koma_image_check_size(frame->width, frame->height, error))
            return koma_error_set(error, "frame %d: %s", i, error->message);
        if (frame->ms < 0) return koma_error_set(error, "frame %d lasts less than 0 ms", i);
    }
    return true;
}

static bool check_clips(koma_sheet *sheet, koma_error *error) {
    for (int i = 0; i < sheet->clip_count; i++) {
        koma_sheet_clip *clip = &sheet->clips[i];
        default_text(&clip->name);
        default_text(&clip->data);
        if (clip->frame_count < 1)
            return koma_error_set(error, "clip \"%s\" has no frames", clip->name);
        for (int step = 0; step < clip->frame_count; step++)
            if (clip->frames[step] < 0 || clip->frames[step] >= sheet->frame_count)
                return koma_error_set(error, "clip \"%s\" plays frame %d, which does not exist",
                                      clip->name, clip->frames[step]);
    }
    return true;
}

static bool check_slices(koma_sheet *sheet, koma_error *error) {
    for (int i = 0; i < sheet->slice_count; i++) {
        koma_sheet_slice *slice = &sheet->slices[i];
        default_text(&slice->name);
        default_text(&slice->data);
        for (int key = 1; key < slice->key_count; key++)
            if (slice->keys[key].frame < slice->keys[key - 1].frame)
                return koma_error_set(error, "the keys of slice \"%s\" are not in frame order",
                                      slice->name);
    }
    return true;
}

// Aseprite has no pivot for a frame, so artists draw a slice for it.
static const koma_sheet_slice *find_pivot_slice(const koma_sheet *sheet) {
    static const char *const names[] = {"pivot", "Pivot", "origin", "Origin"};
    for (size_t i = 0; i < KOMA_COUNT(names); i++) {
        const koma_sheet_slice *slice = koma_sheet_find_slice(sheet, names[i]);
        if (slice) return slice;
    }
    for (int i = 0; i < sheet->slice_count; i++)
        for (int key = 0; key < sheet->slices[i].key_count; key++)
            if (sheet->slices[i].keys[key].has_pivot) return &sheet->slices[i];
    return NULL;
}

static void take_pivots_from_slices(koma_sheet *sheet) {
    const koma_sheet_slice *slice = find_pivot_slice(sheet);
    if (!slice || !slice->key_count) return;
    // Frames outside the slice's keys take the nearest one, or the sprite would jump there.
    const koma_sheet_key *key = &slice->keys[0];
    for (int i = 0; i < sheet->frame_count; i++) {
        koma_sheet_frame *frame = &sheet->frames[i];
        const koma_sheet_key *shown = koma_sheet_slice_at(slice, i);
        if (shown) key = shown;
        if (frame->has_pivot) continue;
        int x = key->has_pivot ? key->pivot_x : key->bounds.width / 2;
        int y = key->has_pivot ? key->pivot_y : key->bounds.height / 2;
        frame->has_pivot = true;
        frame->pivot_x = (float)key->bounds.x + (float)x;
        frame->pivot_y = (float)key->bounds.y + (float)y;
    }
}

static bool finish(koma_sheet *sheet, const char *path, koma_error *error) {
    if (!check_frames(sheet, error) || !check_clips(sheet, error) || !check_slices(sheet, error))
        return false;
    take_pivots_from_slices(sheet);
    sheet->whole = (koma_sheet_clip){.name = "", .data = ""};
    return koma_sheet_order_clip(sheet, &sheet->whole, 0, sheet->frame_count - 1, error) &&
           (sheet->clip_count || koma_sheet_clips_from_names(sheet, koma_path_name(path), error));
}

bool koma_sheet_decode(koma_sheet *sheet, const koma_allocator *allocator,
                       koma_sheet_importer *importer, const koma_sheet_source *source,
                       koma_error *error) {
    *sheet = (koma_sheet){0};
    if (allocator) sheet->allocator = *allocator;
    koma_error cause = {.message = "the importer gave no reason"};
    if (source->size > KOMA_SHEET_MAX_FILE_SIZE)
        koma_error_set(&cause, "past the limit of %d bytes", KOMA_SHEET_MAX_FILE_SIZE);
    else if (importer(sheet, source, &cause) && finish(sheet, source->path, &cause))
        return true;
    koma_sheet_free(sheet);
    size_t length = strlen(source->path);
    if (!strncmp(cause.message, source->path, length) && cause.message[length] == ':')
        return koma_error_set(error, "%s", cause.message);
    return koma_error_set(error, "%s: %s", source->path, cause.message);
}

bool koma_sheet_load(koma_sheet *sheet, const koma_allocator *allocator, const char *path,
                     const koma_sheet_grid *grid, koma_error *error) {
    *sheet = (koma_sheet){0};
    koma_bytes file;
    if (!koma_file_read(allocator, path, KOMA_SHEET_MAX_FILE_SIZE, &file, error)) return false;
    koma_sheet_source source = {.path = path, .data = file.data, .size = file.size};
    if (grid) source.grid = *grid;
    bool decoded = koma_sheet_decode(sheet, allocator, koma_sheet_import, &source, error);
    koma_free(allocator, file.data);
    return decoded;
}
