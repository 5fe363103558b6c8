// The playing order of clips, from tags or from the frames' names.
#include "import.h"

#include <stdlib.h>
#include <string.h>

int *koma_sheet_create_order(koma_sheet *sheet, koma_sheet_clip *clip, int64_t count,
                             koma_error *error) {
    sheet->clip_frames_used += count;
    if (sheet->clip_frames_used > KOMA_SHEET_MAX_CLIP_FRAMES) {
        koma_error_set(error, "with their repeats, the clips are past the limit of %d frames",
                       KOMA_SHEET_MAX_CLIP_FRAMES);
        return NULL;
    }
    int *frames = koma_sheet_alloc(sheet, (size_t)count, sizeof *frames, error);
    clip->frames = frames;
    clip->frame_count = (int)count;
    return frames;
}

bool koma_sheet_order_clip(koma_sheet *sheet, koma_sheet_clip *clip, int first, int last,
                           koma_error *error) {
    if (first < 0 || first > last || last >= sheet->frame_count)
        return koma_error_set(error,
                              "clip \"%s\" runs from frame %d to %d, but the frames are 0 to %d",
                              clip->name ? clip->name : "", first, last, sheet->frame_count - 1);
    int length = last - first + 1;
    bool backwards =
        clip->direction == KOMA_SHEET_REVERSE || clip->direction == KOMA_SHEET_PING_PONG_REVERSE;
    bool bounces = clip->direction >= KOMA_SHEET_PING_PONG && length > 1;

    // A bounce does not show the frame that it turns on twice.
    int cycle = bounces ? 2 * (length - 1) : length;
    int64_t count = cycle;
    if (clip->repeat > 0)
        count = bounces ? 1 + (int64_t)(length - 1) * clip->repeat : (int64_t)length * clip->repeat;
    int *frames = koma_sheet_create_order(sheet, clip, count, error);
    if (!frames) return false;
    for (int step = 0; step < count; step++) {
        int offset = step % cycle < length ? step % cycle : cycle - step % cycle;
        frames[step] = backwards ? last - offset : first + offset;
    }
    return true;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

size_t koma_sheet_stem_length(const char *name) {
    // In "walk.01" the end is a number, and in "v1.5/walk 01" a part of the name.
    const char *dot = strrchr(name, '.');
    bool is_extension = dot && dot[1] && !strpbrk(dot, "0123456789/\\ _-");
    return is_extension ? (size_t)(dot - name) : strlen(name);
}

// A frame's name taken apart: "walk_007.png" is "walk" and "7".
typedef struct numbered {
    const char *stem, *digits;
    size_t stem_length, digit_count;
    int frame;
} numbered;

static numbered take_apart(const char *name, int frame) {
    size_t end = koma_sheet_stem_length(name);
    if (end > 1 && name[end - 1] == ')' && is_digit(name[end - 2])) end--;
    size_t start = end;
    while (start && is_digit(name[start - 1])) start--;
    size_t stem_length = start;
    while (start < end && stem_length && strchr(" _-./\\(#", name[stem_length - 1])) stem_length--;
    while (start < end && name[start] == '0') start++;
    return (numbered){name, name + start, stem_length, end - start, frame};
}

// Shorter first, then by bytes: the order of numbers of any size, and good enough to group stems.
static int compare_runs(const char *a, size_t a_length, const char *b, size_t b_length) {
    if (a_length != b_length) return a_length < b_length ? -1 : 1;
    return memcmp(a, b, a_length);
}

static int compare_stems(const numbered *a, const numbered *b) {
    return compare_runs(a->stem, a->stem_length, b->stem, b->stem_length);
}

static int compare_numbered(const void *left, const void *right) {
    const numbered *a = left, *b = right;
    int order = compare_stems(a, b);
    if (!order) order = compare_runs(a->digits, a->digit_count, b->digits, b->digit_count);
    return order ? order : a->frame - b->frame;
}

static int compare_first_frames(const void *left, const void *right) {
    const koma_sheet_clip *a = left, *b = right;
    return a->frames[0] - b->frames[0];
}

static bool group_into_clips(koma_sheet *sheet, const numbered *names, size_t count,
                             const char *fallback, koma_error *error) {
    sheet->clips = koma_sheet_alloc(sheet, count, sizeof *sheet->clips, error);
    if (!sheet->clips) return false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && !compare_stems(&names[first], &names[end])) end++;
        koma_sheet_clip *clip = &sheet->clips[sheet->clip_count++];
        clip->data = "";
        clip->name =
            names[first].stem_length
                ? koma_sheet_copy_text(sheet, names[first].stem, names[first].stem_length, error)
                : koma_sheet_copy_text(sheet, fallback, koma_sheet_stem_length(fallback), error);
        int *frames = koma_sheet_create_order(sheet, clip, (int64_t)(end - first), error);
        if (!clip->name || !frames) return false;
        for (size_t i = first; i < end; i++) frames[i - first] = names[i].frame;
    }
    qsort(sheet->clips, (size_t)sheet->clip_count, sizeof *sheet->clips, compare_first_frames);
    return true;
}

bool koma_sheet_clips_from_names(koma_sheet *sheet, const char *fallback, koma_error *error) {
    numbered *names = koma_alloc(&sheet->allocator, (size_t)sheet->frame_count, sizeof *names);
    if (!names) return koma_error_set(error, "out of memory");
    size_t count = 0;
    for (int i = 0; i < sheet->frame_count; i++)
        if (*sheet->frames[i].name) names[count++] = take_apart(sheet->frames[i].name, i);
    qsort(names, count, sizeof *names, compare_numbered);
    bool made = !count || group_into_clips(sheet, names, count, fallback, error);
    koma_free(&sheet->allocator, names);
    return made;
}

bool koma_sheet_restore_order(koma_sheet *sheet, koma_error *error) {
    size_t count = (size_t)sheet->frame_count, placed = 0;
    koma_sheet_frame *ordered = koma_alloc(&sheet->allocator, count, sizeof *ordered);
    if (!ordered) return koma_error_set(error, "out of memory");
    for (; placed < count; placed++) {
        const char *name = sheet->frames[placed].name;
        if (!name || !strstr(name + koma_sheet_stem_length(name), ".ase")) break;
        numbered parts = take_apart(name, 0);
        size_t number = parts.digit_count ? strtoul(parts.digits, NULL, 10) : 0;
        if (number >= count || ordered[number].name) break;
        ordered[number] = sheet->frames[placed];
    }
    if (placed == count) memcpy(sheet->frames, ordered, count * sizeof *ordered);
    koma_free(&sheet->allocator, ordered);
    return true;
}
