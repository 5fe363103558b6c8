// Works out what each frame of an Aseprite file draws, in which order, and at what cost.
#include "aseprite.h"

#include <stdlib.h>

static int compare_layers(const void *a, const void *b) {
    return ((const ase_cel *)a)->layer - ((const ase_cel *)b)->layer;
}

static void sort_cels(ase_file *file, const ase_frame *frame,
                      int (*compare)(const void *a, const void *b)) {
    if (frame->cel_count > 1)
        qsort(&file->cels.items[frame->first_cel], frame->cel_count, sizeof(ase_cel), compare);
}

static int linked_picture(const ase_file *file, const ase_cel *cel) {
    if (cel->linked_frame >= file->sheet->frame_count) return -1;
    const ase_frame *frame = &file->frames[cel->linked_frame];
    const ase_cel *found = bsearch(cel, &file->cels.items[frame->first_cel], frame->cel_count,
                                   sizeof *cel, compare_layers);
    return found ? found->picture : -1;
}

static bool follow_links(ase_file *file) {
    for (int i = 0; i < file->sheet->frame_count; i++)
        sort_cels(file, &file->frames[i], compare_layers);
    for (int i = 0; i < file->sheet->frame_count; i++) {
        for (size_t n = 0; n < file->frames[i].cel_count; n++) {
            ase_cel *cel = &file->cels.items[file->frames[i].first_cel + n];
            if (n && cel[-1].layer == cel->layer)
                return koma_ase_fail(file, cel->offset, i, "layer %d has two cels", cel->layer);
            if (cel->picture < 0) cel->picture = linked_picture(file, cel);
            if (cel->picture < 0)
                return koma_ase_fail(file, cel->offset, i,
                                     "a cel links to frame %d, where layer %d has no picture",
                                     cel->linked_frame, cel->layer);
        }
    }
    return true;
}

// Gives a cel its area on the canvas, which stays empty if nothing of it shows.
static bool place_cel(ase_file *file, ase_cel *cel, int frame) {
    const ase_layer *layer = &file->layers.items[cel->layer];
    const ase_picture *picture = &file->pictures.items[cel->picture];
    if (!layer->is_shown) return true;
    cel->opacity = multiply_bytes(cel->opacity, layer->opacity);
    koma_area area = {cel->x, cel->y, picture->width, picture->height};
    if (picture->is_tilemap) {
        const ase_tileset *tileset =
            layer->tileset < file->tilesets.count ? &file->tilesets.items[layer->tileset] : NULL;
        if (!tileset || !tileset->is_defined)
            return koma_ase_fail(file, cel->offset, frame, "layer %d has tiles but no tileset",
                                 cel->layer);
        if (!tileset->is_embedded)
            return koma_ase_fail(file, cel->offset, frame,
                                 "the tileset of layer %d is in another file; embed it",
                                 cel->layer);
        area.width *= tileset->width;
        area.height *= tileset->height;
    }
    if (cel->opacity)
        cel->area = koma_area_intersect(area, (koma_area){0, 0, file->width, file->height});
    return true;
}

// A cel's z-index moves it that many places among its layer's siblings, and settles a tie.
static int compare_drawing_order(const void *left, const void *right) {
    const ase_cel *a = left, *b = right;
    const ase_layer *layers = a->file->layers.items;
    const ase_layer *a_side = &layers[a->layer], *b_side = &layers[b->layer];
    int a_z = a->z, b_z = b->z;
    while (a_side->parent != b_side->parent) {
        if (a_side->depth > b_side->depth)
            a_side = &layers[a_side->parent], a_z = 0;
        else
            b_side = &layers[b_side->parent], b_z = 0;
    }
    int order = (a_side->position + a_z) - (b_side->position + b_z);
    return order ? order : a_z - b_z;
}

static bool arrange_frame(ase_file *file, int index) {
    ase_frame *frame = &file->frames[index];
    size_t shown = 0;
    for (size_t n = 0; n < frame->cel_count; n++) {
        ase_cel *cels = &file->cels.items[frame->first_cel];
        if (!place_cel(file, &cels[n], index)) return false;
        if (cels[n].area.width) cels[shown++] = cels[n];
    }
    frame->cel_count = shown;
    sort_cels(file, frame, compare_drawing_order);
    return true;
}

// A frame made only of links often repeats the latest frame that they lead to.
static int find_twin(const ase_file *file, int index) {
    const ase_frame *frame = &file->frames[index];
    const ase_cel *cels = &file->cels.items[frame->first_cel];
    int latest = 0;
    for (size_t n = 0; n < frame->cel_count; n++) {
        int source = file->pictures.items[cels[n].picture].frame;
        if (source > latest) latest = source;
    }
    const ase_frame *twin = &file->frames[latest];
    if (latest >= index || twin->cel_count != frame->cel_count || twin->palette != frame->palette)
        return -1;
    for (size_t n = 0; n < frame->cel_count; n++) {
        const ase_cel *a = &cels[n], *b = &file->cels.items[twin->first_cel + n];
        if (a->picture != b->picture || a->x != b->x || a->y != b->y || a->opacity != b->opacity)
            return -1;
    }
    return latest;
}

static int child_holding(const ase_cel *cel, int group) {
    const ase_layer *layers = cel->file->layers.items;
    int child = cel->layer;
    while (layers[child].parent != group) child = layers[child].parent;
    return child;
}

size_t koma_ase_run(const ase_cel *cels, size_t count, int group, int *child) {
    *child = child_holding(cels, group);
    size_t length = 1;
    while (length < count && child_holding(&cels[length], group) == *child) length++;
    return length;
}

koma_area koma_ase_bounds(const ase_cel *cels, size_t count) {
    int left = cels->area.x, top = cels->area.y, right = left, bottom = top;
    for (size_t n = 0; n < count; n++) {
        koma_area area = cels[n].area;
        if (area.x < left) left = area.x;
        if (area.y < top) top = area.y;
        if (area.x + area.width > right) right = area.x + area.width;
        if (area.y + area.height > bottom) bottom = area.y + area.height;
    }
    return (koma_area){left, top, right - left, bottom - top};
}

// In pixels.
typedef struct cost {
    int64_t stored;  // frames, and pictures kept for links
    int64_t groups;  // the most that is ever held for groups being blended
    int64_t handled; // unpacked or blended
} cost;

static void count_use(ase_packed *packed, int item_size, bool always_kept, cost *total) {
    packed->uses++;
    if (packed->uses == 1) total->handled += packed->unpacked_size / item_size;
    if (packed->uses == (always_kept ? 1 : 2)) total->stored += packed->unpacked_size / item_size;
}

static void count_cels(ase_file *file, const ase_cel *cels, size_t count, int group, int64_t held,
                       cost *total) {
    if (held > total->groups) total->groups = held;
    for (size_t length; count; cels += length, count -= length) {
        int child;
        length = koma_ase_run(cels, count, group, &child);
        koma_area area = koma_ase_bounds(cels, length);
        int64_t pixels = (int64_t)area.width * area.height;
        total->handled += pixels;
        const ase_layer *layer = &file->layers.items[child];
        ase_picture *picture = &file->pictures.items[cels->picture];
        if (layer->is_group) {
            count_cels(file, cels, length, child, held + pixels, total);
        } else if (picture->is_tilemap) {
            count_use(&picture->data, picture->tile_size, false, total);
            count_use(&file->tilesets.items[layer->tileset].pixels, file->pixel_size, true, total);
        } else {
            count_use(&picture->data, file->pixel_size, false, total);
        }
    }
}

bool koma_ase_plan(ase_file *file) {
    if (!follow_links(file)) return false;
    cost total = {0};
    for (int i = 0; i < file->sheet->frame_count; i++) {
        ase_frame *frame = &file->frames[i];
        if (!arrange_frame(file, i)) return false;
        frame->same_as = frame->cel_count ? find_twin(file, i) : -1;
        if (!frame->cel_count || frame->same_as >= 0) continue;

        const ase_cel *cels = &file->cels.items[frame->first_cel];
        koma_area area = koma_ase_bounds(cels, frame->cel_count);
        total.stored += (int64_t)area.width * area.height;
        count_cels(file, cels, frame->cel_count, ASE_ROOT, 0, &total);
        if (!koma_sheet_check_pixels(total.stored + total.groups, file->error))
            return koma_ase_fail(file, cels->offset, i, "%s", file->error->message);
        if (total.handled > KOMA_SHEET_MAX_CEL_PIXELS)
            return koma_ase_fail(file, cels->offset, i,
                                 "the cels are past the limit of %d pixels to unpack and blend",
                                 KOMA_SHEET_MAX_CEL_PIXELS);
    }
    return true;
}
