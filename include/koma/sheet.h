// A sprite file as plain data: frames, clips and slices. Reads Aseprite files, JSON sheets from
// Aseprite and TexturePacker, and PNG grids. These calls need no engine, and use the heap and
// files. Games use sprite.h, which keeps sheets and draws them; tools and importers use this.
#ifndef KOMA_SHEET_H
#define KOMA_SHEET_H

#include <koma/file.h>
#include <koma/image.h>

KOMA_BEGIN_C

// A file past any of these is refused before its pixels are allocated. Each frame is also within
// the limits of an image.
enum {
    KOMA_SHEET_MAX_FILE_SIZE = 1 << 28,
    KOMA_SHEET_MAX_FRAMES = 65535,
    KOMA_SHEET_MAX_PIXELS = 1 << 28,      // stored in all frames together
    KOMA_SHEET_MAX_CEL_PIXELS = 1 << 30,  // unpacked and blended to make them
    KOMA_SHEET_MAX_CLIP_FRAMES = 1 << 22, // in all clips together, with their repeats
    KOMA_SHEET_MAX_GROUP_DEPTH = 64,
    KOMA_SHEET_MAX_IMAGES = 256, // of one JSON sheet
};

// How long a frame lasts when its file does not say.
enum { KOMA_SHEET_DEFAULT_MS = 100 };

// Places are in pixels from the top left of the full frame.
typedef struct koma_sheet_frame {
    const char *name;  // "" if it has none
    int ms;            // may be 0
    int width, height; // the full size, before trimming
    koma_image image;  // the stored part, upright; 0x0 if the frame is clear. Frames may share one
    int x, y;          // where that part goes
    bool has_pivot;
    float pivot_x, pivot_y; // 0, 0 if it has none
} koma_sheet_frame;

typedef enum koma_sheet_direction {
    KOMA_SHEET_FORWARD,
    KOMA_SHEET_REVERSE,
    KOMA_SHEET_PING_PONG,
    KOMA_SHEET_PING_PONG_REVERSE,
} koma_sheet_direction;

// `frames` is the playing order, with direction and repeats worked in: play it once, or for ever
// if `repeat` is 0. Ping-pong over three frames is 0 1 2 1, and with repeat 3, 0 1 2 1 0 1 2.
typedef struct koma_sheet_clip {
    const char *name;
    const char *data; // the artist's user data text, or ""
    const int *frames;
    int frame_count; // at least 1
    koma_sheet_direction direction;
    int repeat; // one-way passes
} koma_sheet_clip;

// A slice's shape from `frame` on, until its next key.
typedef struct koma_sheet_key {
    int frame;
    koma_area bounds; // empty while the slice is hidden
    koma_area center; // a nine-patch's middle, from the corner of `bounds`; empty if none
    bool has_pivot;
    int pivot_x, pivot_y; // from the corner of `bounds`
} koma_sheet_key;

// A named rectangle, such as a hit box.
typedef struct koma_sheet_slice {
    const char *name;
    const char *data;           // the artist's user data text, or ""
    const koma_sheet_key *keys; // in frame order
    int key_count;
} koma_sheet_slice;

typedef struct koma_sheet {
    koma_sheet_frame *frames; // in file order; at least 1
    koma_sheet_clip *clips;   // tags, or else what the frames' names spell out
    koma_sheet_slice *slices;
    int frame_count, clip_count, slice_count;
    koma_sheet_clip whole;     // every frame in order, for ever; named ""
    const char *const *images; // the files that a JSON sheet draws on, relative to its folder
    int image_count;

    // Private.
    koma_allocator allocator;
    struct koma_sheet_block *blocks;
    int64_t pixels_used, clip_frames_used;
} koma_sheet;

// How a PNG is cut into frames, left to right and then down. Zeroed, it is one frame.
typedef struct koma_sheet_grid {
    int width, height;   // of a cell; 0 is the whole image's
    int margin, spacing; // around the grid, and between cells
    int count;           // 0 is every cell
    int ms;              // 0 is KOMA_SHEET_DEFAULT_MS
} koma_sheet_grid;

// A file's bytes. `path` names it in messages, and a JSON sheet's image is looked for beside it.
typedef struct koma_sheet_source {
    const char *path;
    const uint8_t *data;
    size_t size;
    koma_sheet_grid grid;
    // Reads such an image, named from the sheet's folder, with the sheet's allocator. May be NULL.
    bool (*read)(void *user, const char *name, koma_bytes *bytes, koma_error *error);
    void *user;
} koma_sheet_source;

// Fills `sheet` for koma_sheet_free, or zeroes it and fails with the file, place and cause. `grid`
// may be NULL, and applies only to a PNG.
KOMA_API bool koma_sheet_load(koma_sheet *sheet, const koma_allocator *allocator, const char *path,
                              const koma_sheet_grid *grid, koma_error *error);
// Frees all that a sheet points to, and zeroes it. A zeroed sheet is fine.
KOMA_API void koma_sheet_free(koma_sheet *sheet);

// The first of that name, or -1.
KOMA_API int koma_sheet_find_frame(const koma_sheet *sheet, const char *name);
// The first of that name, or NULL. The clip "" is the whole sheet.
KOMA_API const koma_sheet_clip *koma_sheet_find_clip(const koma_sheet *sheet, const char *name);
KOMA_API const koma_sheet_slice *koma_sheet_find_slice(const koma_sheet *sheet, const char *name);
// A slice's shape at a frame; NULL before its first key, while it is hidden, or for a NULL slice.
KOMA_API const koma_sheet_key *koma_sheet_slice_at(const koma_sheet_slice *slice, int frame);
// The frame that a clip shows `ms` after its start. One that has ended stays on its last frame.
KOMA_API int koma_sheet_frame_at(const koma_sheet *sheet, const koma_sheet_clip *clip, int64_t ms);
// The word that Aseprite's JSON has for a direction, such as "pingpong".
KOMA_API const char *koma_sheet_direction_name(koma_sheet_direction direction);
// Makes a frame at its full size, for koma_image_free.
KOMA_API bool koma_sheet_render(const koma_sheet *sheet, int index, koma_image *image,
                                const koma_allocator *allocator, koma_error *error);

// Importers.

// Fills the frames, clips and slices of an empty sheet, with memory from the calls below. Names and
// data may be left NULL. On failure it only sets `error`, to the place and cause.
typedef bool koma_sheet_importer(koma_sheet *sheet, const koma_sheet_source *source,
                                 koma_error *error);
// The importer of all the built-in formats.
KOMA_API koma_sheet_importer koma_sheet_import;

// koma_sheet_load for bytes in memory, with any importer. Checks the importer's work, then takes
// pivots from slices and, if there are no clips, makes them from the frames' names.
KOMA_API bool koma_sheet_decode(koma_sheet *sheet, const koma_allocator *allocator,
                                koma_sheet_importer *importer, const koma_sheet_source *source,
                                koma_error *error);

// Zeroed memory, a copy of `size` bytes of text, and a clear image. They last as long as the sheet.
KOMA_API void *koma_sheet_alloc(koma_sheet *sheet, size_t count, size_t item_size,
                                koma_error *error);
KOMA_API const char *koma_sheet_copy_text(koma_sheet *sheet, const char *text, size_t size,
                                          koma_error *error);
KOMA_API bool koma_sheet_create_image(koma_sheet *sheet, koma_image *image, int width, int height,
                                      koma_error *error);
// Gives a clip its playing order over the frames `first` to `last`, by its direction and repeat.
KOMA_API bool koma_sheet_order_clip(koma_sheet *sheet, koma_sheet_clip *clip, int first, int last,
                                    koma_error *error);

KOMA_END_C

#endif
