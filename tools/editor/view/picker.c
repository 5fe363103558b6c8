// The dialogs that show the art itself: choosing pictures for a clip, and slicing a PNG.
#include "editor.h"

static const float cell_side = 72;

void picker_open(editor *e, editor_dialog dialog) {
    e->dialog = dialog;
    e->playing = false;
    e->picker.picked.count = 0;
}

// A click adds a picture or takes it out again. Ctrl adds it once more, and Shift adds all up to
// it.
static void pick(editor *e, int image, unsigned modifiers) {
    picker *p = &e->picker;
    size_t kept = 0, count = p->picked.count;
    for (size_t i = 0; i < count; i++)
        if (modifiers || p->picked.items[i] != image) p->picked.items[kept++] = p->picked.items[i];
    p->picked.count = kept;
    if (kept < count) return;
    int at = modifiers & KOMA_SHIFT && count ? p->picked.items[count - 1] : image;
    do {
        at += (image > at) - (image < at);
        int *added = koma_array_push(e->doc.allocator, &p->picked);
        if (added) *added = at;
    } while (at != image);
}

static void picture_cell(editor *e, koma_rect rect, int image) {
    const picker *p = &e->picker;
    char text[24];
    snprintf(text, sizeof text, "picture %d", image);
    rect = koma_rect_inset(rect, 2, 2);
    koma_ui_touch touch = koma_ui_area(e->ui, rect, &(koma_ui_item){.name = text});
    if (touch.pressed) pick(e, image, touch.modifiers);
    if (!koma_ui_painting(e->ui)) return;
    size_t place = p->picked.count;
    while (place > 0 && p->picked.items[place - 1] != image) place--;

    koma_ui_fill(e->ui, rect, 4, touch.hovered ? e->theme->control_hover : e->theme->control);
    koma_ui_clip(e->ui, rect);
    art_thumbnail(e, image, art_bounds(e, image), koma_rect_inset(rect, 6, 6), false, 0);
    koma_ui_end(e->ui);
    koma_font_style style = small_text(e->theme->text_faint, KOMA_ALIGN_LEFT);
    koma_ui_text(e->ui, koma_xywh(rect.x + 4, rect.y + rect.h - 16, rect.w, 16), &style, "%d",
                 image);
    if (!place) return;
    koma_ui_outline(e->ui, rect, 4, e->theme->accent);
    snprintf(text, sizeof text, "%d", (int)place);
    tag_draw(e, koma_xy(rect.x + rect.w - 14, rect.y + 12), e->theme->accent, text);
}

void picker_describe(editor *e) {
    picker *p = &e->picker;
    bool is_new = e->dialog == DIALOG_NEW_CLIP;
    koma_rect rect = koma_ui_modal_begin(
        e->ui, is_new ? "Choose the new clip's pictures" : "Choose pictures to add",
        koma_xy(10 * cell_side + 12, 6 * cell_side + 40));
    koma_rect bar = koma_cut_bottom(&rect, 28);
    koma_cut_bottom(&rect, 12);
    size_t columns = (size_t)koma_max((rect.w - 12) / cell_side, 1),
           count = (size_t)e->doc.sheet->frame_count;
    koma_ui_rows rows = koma_ui_list_begin(e->ui, rect, "pictures", &p->scroll,
                                           (count + columns - 1) / columns, cell_side);
    for (size_t row = rows.first; row < rows.end; row++) {
        koma_rect line = koma_cut_top(&rows.rect, cell_side);
        for (size_t image = row * columns; image < (row + 1) * columns && image < count; image++)
            picture_cell(e, koma_cut_left(&line, cell_side), (int)image);
    }
    koma_ui_end(e->ui);

    bool confirmed = dialog_buttons(e, &bar, is_new ? "Make clip" : "Add", p->picked.count > 0);
    koma_ui_text(e->ui, bar, &(koma_font_style){.color = e->theme->text_dim},
                 "Click them in playing order. Shift takes a run, and Ctrl repeats one.");
    koma_ui_end(e->ui);
    if (confirmed && is_new) edit_add_clip(&e->doc, "clip", p->picked.items, (int)p->picked.count);
    if (confirmed && !is_new)
        edit_insert_frames(&e->doc, e->clip, playback_span(e).last + 1, p->picked.items,
                           (int)p->picked.count);
    e->renames = confirmed && is_new;
}

// How many of the lines between cells of this size cut through something.
static int cuts_through(const koma_sheet_frame *art, int size, bool across) {
    const koma_image *image = &art->image;
    int length = across ? image->height : image->width, offset = across ? art->y : art->x, cuts = 0;
    for (int at = size - offset % size; at < length; at += size) {
        for (int along = 0; along < (across ? image->width : image->height); along++) {
            int x = across ? along : at, y = across ? at : along;
            cuts +=
                koma_image_at(image, x, y)[3] && koma_image_at(image, x - !across, y - across)[3];
        }
    }
    return cuts;
}

// The smallest cell that divides the picture and cuts through nothing.
static int guess_cell(const koma_sheet_frame *art, bool across) {
    int length = across ? art->height : art->width;
    for (int size = 8; size < length; size++)
        if (length % size == 0 && cuts_through(art, size, across) == 0) return size;
    return !across && art->width % art->height == 0 ? art->height : length;
}

void slicer_open(editor *e) {
    picker *p = &e->picker;
    p->whole = koma_sprite_load(e->k, koma_sprite_name(e->k, e->doc.sprite));
    if (!p->whole.id) return;
    const koma_sheet_frame *whole = koma_sprite_sheet(e->k, p->whole)->frames,
                           *cell = e->doc.sheet->frames;
    p->by_row = !tree_get(e->doc.root, "grid");
    p->width = p->by_row ? guess_cell(whole, false) : cell->width;
    p->height = p->by_row ? guess_cell(whole, true) : cell->height;
    e->dialog = DIALOG_SLICE;
}

static void paint_grid(editor *e, koma_rect rect, koma_vec2 size) {
    const picker *p = &e->picker;
    koma_ui_fill(e->ui, rect, 4, e->theme->well);
    float scale = koma_ui_scale(e->ui);
    float zoom = scale * koma_min((rect.w - 16) / size.x, (rect.h - 16) / size.y);
    if (zoom > 1) zoom = floorf(zoom);
    koma_rect picture =
        koma_rect_around(koma_rect_center(rect), koma_vec2_scale(size, zoom / scale));
    picture = koma_xywh(roundf(picture.x), roundf(picture.y), picture.w, picture.h);
    koma_ui_fill(e->ui, picture, 0, e->theme->control);
    art_draw(e, p->whole, 0, koma_xy(0, 0), koma_xy(picture.x, picture.y),
             (koma_sprite_style){.scale = {zoom, zoom}});

    koma_vec2 step = {(float)p->width * zoom / scale, (float)p->height * zoom / scale};
    int columns = (int)(size.x / p->width), rows = (int)(size.y / p->height);
    koma_color line = koma_ui_faded(e->theme->accent, 0.8f);
    for (int i = 0; step.x >= 2 && i <= columns; i++)
        koma_ui_fill(e->ui,
                     koma_xywh(picture.x + (float)i * step.x, picture.y, 1, (float)rows * step.y),
                     0, line);
    for (int i = 0; step.y >= 2 && i <= rows; i++)
        koma_ui_fill(
            e->ui, koma_xywh(picture.x, picture.y + (float)i * step.y, (float)columns * step.x, 1),
            0, line);
}

void slicer_describe(editor *e) {
    picker *p = &e->picker;
    const koma_sheet_frame *art = koma_sprite_sheet(e->k, p->whole)->frames;
    koma_rect rect = koma_ui_modal_begin(e->ui, "Slice the PNG into pictures", koma_xy(720, 480));
    koma_rect bar = koma_cut_bottom(&rect, 28), row = koma_cut_top(&rect, 26);
    koma_ui_number(e->ui, koma_cut_left(&row, 170), &(koma_ui_item){.label = "Cell width"},
                   &(koma_ui_range){1, art->width, 1, true, "px"}, &p->width);
    koma_cut_left(&row, 8);
    koma_ui_number(e->ui, koma_cut_left(&row, 170), &(koma_ui_item){.label = "Cell height"},
                   &(koma_ui_range){1, art->height, 1, true, "px"}, &p->height);
    koma_cut_left(&row, 20);
    koma_ui_toggle(e->ui, row, &(koma_ui_item){.label = "Make a clip of each row"}, &p->by_row);
    paint_grid(e, koma_rect_inset(rect, 0, 12), koma_xy((float)art->width, (float)art->height));

    int width = (int)p->width, height = (int)p->height;
    if (dialog_buttons(e, &bar, "Slice", true)) {
        edit_slice(&e->doc, width, height, p->by_row);
        e->preview.fitted = false;
    }
    koma_ui_text(e->ui, bar, &(koma_font_style){.color = e->theme->text_dim}, "%d × %d pictures%s",
                 art->width / width, art->height / height,
                 art->width % width || art->height % height ? ", with some of the image left over"
                                                            : "");
    koma_ui_end(e->ui);
}
