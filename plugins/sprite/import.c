// Chooses among the built-in formats, and reads the simplest: a PNG grid.
#include "import.h"

#include <koma/file.h>

#include <string.h>

static bool is_sensible(koma_sheet_grid grid) {
    const int values[] = {grid.width, grid.height, grid.margin, grid.spacing, grid.count, grid.ms};
    for (size_t i = 0; i < KOMA_COUNT(values); i++)
        if (values[i] < 0 || values[i] > FARTHEST) return false;
    return true;
}

bool koma_sheet_cut_grid(koma_sheet *sheet, const koma_image *image, koma_sheet_grid grid,
                         koma_error *error) {
    if (!is_sensible(grid)) return koma_error_set(error, "a grid's numbers are 0 to %d", FARTHEST);
    int width = grid.width ? grid.width : image->width - 2 * grid.margin;
    int height = grid.height ? grid.height : image->height - 2 * grid.margin;
    if (width < 1 || height < 1 || grid.margin + width > image->width ||
        grid.margin + height > image->height)
        return koma_error_set(error,
                              "no cell of %dx%d with a margin of %d fits in its %dx%d pixels",
                              width, height, grid.margin, image->width, image->height);
    int columns = (image->width - grid.margin + grid.spacing) / (width + grid.spacing);
    int rows = (image->height - grid.margin + grid.spacing) / (height + grid.spacing);
    if (grid.count > columns * rows)
        return koma_error_set(error, "%d frames were asked for, but the grid is only %d by %d",
                              grid.count, columns, rows);

    if (!koma_sheet_create_frames(sheet, grid.count ? grid.count : columns * rows, error))
        return false;
    for (int i = 0; i < sheet->frame_count; i++) {
        koma_sheet_frame *frame = &sheet->frames[i];
        *frame = (koma_sheet_frame){
            .ms = grid.ms ? grid.ms : KOMA_SHEET_DEFAULT_MS, .width = width, .height = height};
        if (!koma_sheet_create_image(sheet, &frame->image, width, height, error)) return false;
        koma_area cell = {grid.margin + i % columns * (width + grid.spacing),
                          grid.margin + i / columns * (height + grid.spacing), width, height};
        koma_image_copy(&frame->image, 0, 0, image, cell);
    }
    return true;
}

static bool import_png(koma_sheet *sheet, const koma_sheet_source *source, koma_error *error) {
    koma_image image;
    bool imported =
        koma_image_decode(&image, &sheet->allocator, source->data, source->size, error) &&
        koma_sheet_cut_grid(sheet, &image, source->grid, error);
    koma_image_free(&image, &sheet->allocator);
    return imported;
}

static bool has_mark(const koma_sheet_source *source, size_t at, const char *mark) {
    return source->size >= at + strlen(mark) && !memcmp(source->data + at, mark, strlen(mark));
}

bool koma_sheet_import(koma_sheet *sheet, const koma_sheet_source *source, koma_error *error) {
    if (!source->size) return koma_error_set(error, "the file is empty");
    if (has_mark(source, 0, "version https://git-lfs"))
        return koma_error_set(error, "this is a Git LFS pointer; fetch the file with git lfs pull");
    if (koma_path_has_extension(source->path, ".json"))
        return koma_sheet_import_json(sheet, source, error);
    if (has_mark(source, 4, "\xE0\xA5")) return koma_sheet_import_aseprite(sheet, source, error);
    if (has_mark(source, 0, "\x89PNG")) return import_png(sheet, source, error);
    return koma_error_set(error, "byte 0: not an Aseprite file, a PNG image or a .json sheet");
}
