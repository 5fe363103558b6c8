// The software rasteriser: from quads to spans. A pixel is covered when its centre is, with ties
// going to the top and left edges, so quads that share an edge neither overlap nor leave a gap.
#include "drawing.h"
#include "span.h"

#include <string.h>

enum { CHUNK = 2048 }; // pixels that are prepared at once

// A value that changes evenly across the target.
typedef struct {
    double origin, per_x, per_y; // `origin` is at the centre of pixel 0, 0
} slope;

// What fills one rectangle or triangle.
typedef struct {
    const koma_surface *target;
    const koma_batch *batch;
    span_mode mode;
    uint32_t color; // unless it is shaded
    bool shaded;
    slope u, v, channels[4];
} brush;

static double value_at(const slope *value, int x, int y) {
    return value->origin + value->per_x * x + value->per_y * y;
}

// Limited, so that a whole chunk of steps cannot overflow. NaN becomes the low limit.
static int64_t to_fixed(double texels) {
    const double limit = 1 << 18;
    return (int64_t)((texels > limit ? limit : texels > -limit ? texels : -limit) * 0x1p32);
}

// The first pixel whose centre is at or past `edge`, kept from `low` to `high`.
static int first_pixel(double edge, int low, int high) {
    edge -= 0.5;
    if (!(edge > low)) return low;
    if (edge >= high) return high;
    int whole = (int)edge;
    return whole + (whole < edge);
}

static uint32_t *pixel_at(const koma_surface *surface, int x, int y) {
    return surface->pixels + (ptrdiff_t)y * surface->stride + x;
}

static uint32_t shade_at(const brush *with, int x, int y) {
    uint8_t levels[4];
    for (int i = 0; i < 4; i++)
        levels[i] = (uint8_t)koma_clamp((float)value_at(&with->channels[i], x, y) + 0.5f, 0, 255);
    return color_to_pixel((koma_color){levels[0], levels[1], levels[2], levels[3]});
}

static void prepare(const brush *with, uint32_t *row, int x, int y, int count) {
    const koma_surface *source = with->batch->texture;
    if (source) {
        texel_walk walk = {to_fixed(value_at(&with->u, x, y)), to_fixed(value_at(&with->v, x, y)),
                           to_fixed(with->u.per_x), to_fixed(with->v.per_x)};
        koma_span_sample(row, source, walk, count);
        if (with->batch->silhouette) koma_span_whiten(row, count);
    } else {
        koma_span_fill(row, with->color, count);
    }
    if (with->shaded)
        koma_span_shade(row, shade_at(with, x, y), shade_at(with, x + count - 1, y), count);
}

// Blends prepared pixels, whose rows are `stride` apart, into an area of the target.
static void put(const brush *with, koma_area area, const uint32_t *from, ptrdiff_t stride) {
    koma_span_blend(&(span_block){pixel_at(with->target, area.x, area.y), from,
                                  with->target->stride, stride, area.width, area.height,
                                  with->batch->texture ? with->color : SPAN_WHITE, with->mode});
}

// Fills `height` rows that all take the same pixels from the brush.
static void fill_rows(const brush *with, int left, int right, int y, int height) {
    uint32_t row[CHUNK];
    for (int x = left; x < right; x += CHUNK) {
        int count = right - x < CHUNK ? right - x : CHUNK;
        prepare(with, row, x, y, count);
        put(with, (koma_area){x, y, count, height}, row, 0);
    }
}

// One axis of a rectangle that takes a texel to a pixel.
typedef struct {
    int pixel, count;
    int texel, step;
} strip;

// The clipped strip between two edges; false unless they lie on whole pixels and whole texels.
static inline bool find_strip(koma_vec2 pixels, koma_vec2 source, int texels, int clip_start,
                              int clip_length, strip *found) {
    const float slack = 1.0f / 64;
    float first = source.x * (float)texels, last = source.y * (float)texels;
    float length = pixels.y - pixels.x;
    if (!(fabsf(pixels.x) < 1e6f && fabsf(fabsf(last - first) - length) < slack)) return false;
    int start = (int)pixels.x, end = (int)pixels.y, texel = (int)(first + 0.5f);
    if ((float)start != pixels.x || (float)end != pixels.y || fabsf(first - (float)texel) > slack)
        return false;
    int step = last < first ? -1 : 1;
    int low = start > clip_start ? start : clip_start;
    int high = end < clip_start + clip_length ? end : clip_start + clip_length;
    *found = (strip){low, high - low, texel - (step < 0) + step * (low - start), step};
    return true;
}

static void put_mirrored(const brush *with, strip x, strip y) {
    uint32_t block[CHUNK];
    for (int done = 0, rows = CHUNK / x.count; done < y.count; done += rows) {
        if (rows > y.count - done) rows = y.count - done;
        for (int i = 0; i < rows; i++)
            koma_span_mirror(block + i * x.count,
                             pixel_at(with->batch->texture, x.texel, y.texel + (done + i) * y.step),
                             x.count);
        put(with, (koma_area){x.pixel, y.pixel + done, x.count, rows}, block, x.count);
    }
}

// The common case, a texel to a pixel, needs no sampling. False if this is not it.
static bool copy_rect(const brush *with, const koma_vertex *a, const koma_vertex *b) {
    const koma_surface *source = with->batch->texture;
    koma_area clip = with->batch->clip;
    strip x, y;
    if (!source || with->batch->silhouette ||
        !find_strip(koma_xy(a->at.x, b->at.x), koma_xy(a->source.x, b->source.x), source->width,
                    clip.x, clip.width, &x) ||
        !find_strip(koma_xy(a->at.y, b->at.y), koma_xy(a->source.y, b->source.y), source->height,
                    clip.y, clip.height, &y))
        return false;
    if (x.count <= 0 || y.count <= 0) return true;
    if (x.step < 0 && x.count > CHUNK) return false;
    if (x.step < 0)
        put_mirrored(with, x, y);
    else
        put(with, (koma_area){x.pixel, y.pixel, x.count, y.count},
            pixel_at(source, x.texel, y.texel), (ptrdiff_t)y.step * source->stride);
    return true;
}

// A hair past the true place, so that rounding never tips an exact tie to the texel before.
static const double tie_break = 1.0 / 1024;

static slope rect_slope(float from, float to, float first, float last, int texels) {
    double step = ((double)last - first) * texels / ((double)to - from);
    return (slope){(double)first * texels + (0.5 - from) * step + tie_break, step, 0};
}

static void fill_rect(brush *with, const koma_vertex *a, const koma_vertex *b) {
    koma_area clip = with->batch->clip;
    int left = first_pixel(koma_min(a->at.x, b->at.x), clip.x, clip.x + clip.width);
    int right = first_pixel(koma_max(a->at.x, b->at.x), clip.x, clip.x + clip.width);
    int top = first_pixel(koma_min(a->at.y, b->at.y), clip.y, clip.y + clip.height);
    int bottom = first_pixel(koma_max(a->at.y, b->at.y), clip.y, clip.y + clip.height);
    if (left >= right || top >= bottom) return;
    const koma_surface *source = with->batch->texture;
    if (!source) {
        fill_rows(with, left, right, top, bottom - top);
        return;
    }
    with->u = rect_slope(a->at.x, b->at.x, a->source.x, b->source.x, source->width);
    slope down = rect_slope(a->at.y, b->at.y, a->source.y, b->source.y, source->height);
    with->v = (slope){down.origin, 0, down.per_x};
    for (int y = top, end; y < bottom; y = end) {
        int64_t texel_row = to_fixed(value_at(&with->v, 0, y)) >> 32;
        for (end = y + 1; end < bottom && !source->smooth; end++)
            if (to_fixed(value_at(&with->v, 0, end)) >> 32 != texel_row) break;
        fill_rows(with, left, right, y, end - y);
    }
}

// Twice the signed area.
static double area_of(koma_vec2 a, koma_vec2 b, koma_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)c.x - a.x) * ((double)b.y - a.y);
}

// The slope that takes these values at a triangle's corners.
static slope triangle_slope(const koma_vertex *const corner[3], double first, double second,
                            double third) {
    koma_vec2 a = corner[0]->at, b = corner[1]->at, c = corner[2]->at;
    double area = area_of(a, b, c), to_b = second - first, to_c = third - first;
    double per_x = (to_b * ((double)c.y - a.y) - to_c * ((double)b.y - a.y)) / area;
    double per_y = (to_c * ((double)b.x - a.x) - to_b * ((double)c.x - a.x)) / area;
    return (slope){first + (0.5 - a.x) * per_x + (0.5 - a.y) * per_y + tie_break, per_x, per_y};
}

static void set_slopes(brush *with, const koma_vertex *const corner[3]) {
    const koma_surface *source = with->batch->texture;
    const koma_vertex *a = corner[0], *b = corner[1], *c = corner[2];
    if (source) {
        double width = source->width, height = source->height;
        with->u =
            triangle_slope(corner, a->source.x * width, b->source.x * width, c->source.x * width);
        with->v = triangle_slope(corner, a->source.y * height, b->source.y * height,
                                 c->source.y * height);
    }
    if (!with->shaded) return;
    with->channels[0] = triangle_slope(corner, a->color.r, b->color.r, c->color.r);
    with->channels[1] = triangle_slope(corner, a->color.g, b->color.g, c->color.g);
    with->channels[2] = triangle_slope(corner, a->color.b, b->color.b, c->color.b);
    with->channels[3] = triangle_slope(corner, a->color.a, b->color.a, c->color.a);
}

// An edge is always followed downwards, so that both of its polygons get the same crossings.
typedef struct {
    double x, y, per_y;
    int top, bottom; // the rows that it crosses
} edge;

// Fills a convex polygon of up to four corners.
static void fill_convex(const brush *with, const koma_vertex *const *corner, int count) {
    koma_area clip = with->batch->clip;
    int top = clip.y + clip.height, bottom = clip.y, edge_count = 0;
    edge edges[4];
    for (int i = 0, last = count - 1; i < count; last = i++) {
        bool rises = corner[i]->at.y < corner[last]->at.y;
        koma_vec2 from = corner[rises ? i : last]->at, to = corner[rises ? last : i]->at;
        edge side = {from.x, from.y, 0, first_pixel(from.y, clip.y, clip.y + clip.height),
                     first_pixel(to.y, clip.y, clip.y + clip.height)};
        if (side.top == side.bottom) continue;
        side.per_y = ((double)to.x - from.x) / ((double)to.y - from.y);
        edges[edge_count++] = side;
        if (side.top < top) top = side.top;
        if (side.bottom > bottom) bottom = side.bottom;
    }
    for (int y = top; y < bottom; y++) {
        double left = INFINITY, right = -INFINITY;
        for (const edge *side = edges; side < edges + edge_count; side++) {
            if (y < side->top || y >= side->bottom) continue;
            double x = side->x + (y + 0.5 - side->y) * side->per_y;
            left = x < left ? x : left;
            right = x > right ? x : right;
        }
        fill_rows(with, first_pixel(left, clip.x, clip.x + clip.width),
                  first_pixel(right, clip.x, clip.x + clip.width), y, 1);
    }
}

static bool is_upright(const koma_vertex *c) {
    return c[0].at.y == c[1].at.y && c[1].at.x == c[2].at.x && c[2].at.y == c[3].at.y &&
           c[3].at.x == c[0].at.x && c[0].source.y == c[1].source.y &&
           c[1].source.x == c[2].source.x && c[2].source.y == c[3].source.y &&
           c[3].source.x == c[0].source.x;
}

static bool is_parallelogram(koma_vec2 a, koma_vec2 b, koma_vec2 c, koma_vec2 d, float slack) {
    return fabsf(a.x - b.x + c.x - d.x) + fabsf(a.y - b.y + c.y - d.y) <= slack;
}

// Whether both triangles can be filled as one, which halves the number of spans.
static bool is_one_piece(const brush *with, const koma_vertex *c) {
    if (with->shaded) return false;
    if (with->batch->texture)
        return is_parallelogram(c[0].at, c[1].at, c[2].at, c[3].at, 1e-3f) &&
               is_parallelogram(c[0].source, c[1].source, c[2].source, c[3].source, 1e-6f);
    return area_of(c[0].at, c[1].at, c[2].at) * area_of(c[0].at, c[2].at, c[3].at) >= 0 &&
           area_of(c[1].at, c[2].at, c[3].at) * area_of(c[1].at, c[3].at, c[0].at) >= 0;
}

static void fill_piece(brush *with, const koma_vertex *const *corner, int count) {
    if (with->shaded || with->batch->texture) {
        if (area_of(corner[0]->at, corner[1]->at, corner[2]->at) == 0) return;
        set_slopes(with, corner);
    }
    fill_convex(with, corner, count);
}

// The cheapest way of blending that gives the same pixels.
static span_mode choose_mode(const brush *with) {
    const koma_batch *batch = with->batch;
    if (batch->blend != KOMA_BLEND_NORMAL || with->shaded || with->color >> 24 != 255)
        return (span_mode)batch->blend;
    if (!batch->texture) return SPAN_REPLACE;
    return batch->texture->cutout && !batch->texture->smooth ? SPAN_CUTOUT : SPAN_NORMAL;
}

static void fill_quad(brush *with, const koma_quad *quad) {
    const koma_vertex *c = quad->corners;
    with->shaded = false;
    for (int i = 1; i < 4; i++)
        with->shaded |= memcmp(&c[i].color, &c[0].color, sizeof c[0].color) != 0;
    with->color = with->shaded ? SPAN_WHITE : color_to_pixel(c[0].color);
    with->mode = choose_mode(with);

    if (!with->shaded && is_upright(c)) {
        if (!copy_rect(with, &c[0], &c[2])) fill_rect(with, &c[0], &c[2]);
    } else if (is_one_piece(with, c)) {
        fill_piece(with, (const koma_vertex *[]){&c[0], &c[1], &c[2], &c[3]}, 4);
    } else {
        fill_piece(with, (const koma_vertex *[]){&c[0], &c[1], &c[2]}, 3);
        fill_piece(with, (const koma_vertex *[]){&c[0], &c[2], &c[3]}, 3);
    }
}

void koma_raster_pass(const koma_pass *pass, const koma_quad *quads, const koma_surface *target) {
    if (pass->clear) {
        size_t count =
            (size_t)(target->height - 1) * (size_t)target->stride + (size_t)target->width;
        memset(target->pixels, 0, count * sizeof *target->pixels);
    }
    brush with = {.target = target};
    for (size_t i = 0; i < pass->batch_count; i++) {
        with.batch = &pass->batches[i];
        for (uint32_t j = 0; j < with.batch->count; j++)
            fill_quad(&with, &quads[with.batch->first + j]);
    }
}

void koma_raster_list(const koma_draw_list *list, const koma_surface *window) {
    for (size_t i = 0; i < list->pass_count; i++) {
        const koma_pass *pass = &list->passes[i];
        koma_raster_pass(pass, list->quads, pass->target ? pass->target : window);
    }
}
