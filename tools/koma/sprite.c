// `koma sprite`: shows what the engine makes of a sprite file, as a list or as pictures.
#include "tools.h"

#include <koma/json.h>
#include <koma/sprite.h>

#include <cJSON.h>

#include <stdlib.h>
#include <string.h>

typedef struct request {
    bool exports, as_json;
    const char *file, *out;
    koma_sheet_grid grid;
    koma_launch launch; // holds the plugins of --with
} request;

static void add_area(cJSON *object, const char *key, koma_area area) {
    const int values[] = {area.x, area.y, area.width, area.height};
    cJSON_AddItemToObject(object, key, cJSON_CreateIntArray(values, 4));
}

static cJSON *add_row(cJSON *list, const char *name) {
    cJSON *row = cJSON_CreateObject();
    cJSON_AddItemToArray(list, row);
    if (name) cJSON_AddStringToObject(row, "name", name);
    return row;
}

static void add_frame(cJSON *list, const koma_sheet_frame *frame) {
    cJSON *row = add_row(list, *frame->name ? frame->name : NULL);
    cJSON_AddNumberToObject(row, "ms", frame->ms);
    cJSON_AddNumberToObject(row, "width", frame->width);
    cJSON_AddNumberToObject(row, "height", frame->height);
    if (!frame->has_pivot) return;
    cJSON_AddNumberToObject(row, "pivot_x", koma_json_from_float(frame->pivot_x));
    cJSON_AddNumberToObject(row, "pivot_y", koma_json_from_float(frame->pivot_y));
}

static void add_clip(cJSON *list, const koma_sheet_clip *clip) {
    cJSON *row = add_row(list, clip->name);
    cJSON_AddItemToObject(row, "frames", cJSON_CreateIntArray(clip->frames, clip->frame_count));
    cJSON_AddStringToObject(row, "direction", koma_sheet_direction_name(clip->direction));
    cJSON_AddNumberToObject(row, "repeat", clip->repeat);
    if (*clip->data) cJSON_AddStringToObject(row, "data", clip->data);
}

static void add_slice(cJSON *list, const koma_sheet_slice *slice) {
    cJSON *row = add_row(list, slice->name);
    if (*slice->data) cJSON_AddStringToObject(row, "data", slice->data);
    cJSON *keys = cJSON_AddArrayToObject(row, "keys");
    for (int i = 0; i < slice->key_count; i++) {
        const koma_sheet_key *key = &slice->keys[i];
        cJSON *entry = add_row(keys, NULL);
        cJSON_AddNumberToObject(entry, "frame", key->frame);
        add_area(entry, "bounds", key->bounds);
        if (key->center.width) add_area(entry, "center", key->center);
        const int pivot[] = {key->pivot_x, key->pivot_y};
        if (key->has_pivot) cJSON_AddItemToObject(entry, "pivot", cJSON_CreateIntArray(pivot, 2));
    }
}

static bool print_json(const koma_sheet *sheet, koma_error *error) {
    cJSON *root = cJSON_CreateObject();
    cJSON *frames = cJSON_AddArrayToObject(root, "frames");
    cJSON *clips = cJSON_AddArrayToObject(root, "clips");
    cJSON *slices = cJSON_AddArrayToObject(root, "slices");
    for (int i = 0; i < sheet->frame_count; i++) add_frame(frames, &sheet->frames[i]);
    for (int i = 0; i < sheet->clip_count; i++) add_clip(clips, &sheet->clips[i]);
    for (int i = 0; i < sheet->slice_count; i++) add_slice(slices, &sheet->slices[i]);
    char *text = koma_json_print(NULL, root, error);
    cJSON_Delete(root);
    if (!text) return false;
    fputs(text, stdout);
    koma_free(NULL, text);
    return true;
}

// A name comes from the file, and must not be able to steer the terminal.
static void print_name(const char *before, const char *name) {
    if (*name) fputs(before, stdout);
    for (; *name; name++) putchar((unsigned char)*name < ' ' ? '?' : *name);
}

static void print_clip(const koma_sheet_clip *clip) {
    print_name("  ", clip->name);
    printf(" (%s, ", koma_sheet_direction_name(clip->direction));
    if (clip->repeat)
        printf("repeat %d):", clip->repeat);
    else
        fputs("for ever):", stdout);
    for (int step = 0; step < clip->frame_count; step++) printf(" %d", clip->frames[step]);
    putchar('\n');
}

static void print_list(const koma_sheet *sheet) {
    printf("frames: %d\n", sheet->frame_count);
    for (int i = 0; i < sheet->frame_count; i++) {
        const koma_sheet_frame *frame = &sheet->frames[i];
        printf("  %3d  %dx%d  %d ms", i, frame->width, frame->height, frame->ms);
        if (frame->has_pivot) printf("  pivot %g,%g", frame->pivot_x, frame->pivot_y);
        print_name("  ", frame->name);
        putchar('\n');
    }
    printf("clips: %d\n", sheet->clip_count);
    for (int i = 0; i < sheet->clip_count; i++) print_clip(&sheet->clips[i]);
    printf("slices: %d\n", sheet->slice_count);
    for (int i = 0; i < sheet->slice_count; i++) {
        const koma_sheet_slice *slice = &sheet->slices[i];
        for (int n = 0; n < slice->key_count; n++) {
            koma_area at = slice->keys[n].bounds;
            print_name("  ", slice->name);
            printf(" from frame %d: %dx%d at %d,%d\n", slice->keys[n].frame, at.width, at.height,
                   at.x, at.y);
        }
    }
}

// A sheet's image may itself be called 0.png.
static bool spare_the_source(const request *asked, const koma_sheet *sheet, koma_error *error) {
    koma_path folder = koma_path_folder(asked->file), out = koma_path_absolute(asked->out);
    for (int i = -1; i < sheet->image_count; i++) {
        koma_path source =
            koma_path_join(folder.text, i < 0 ? koma_path_name(asked->file) : sheet->images[i]);
        source = koma_path_absolute(source.text);
        long frame = strtol(koma_path_name(source.text), NULL, 10);
        koma_path name = koma_path_format("%ld.png", frame);
        koma_path target = koma_path_join(out.text, name.text);
        if (frame >= 0 && frame < sheet->frame_count && !strcmp(source.text, target.text))
            return koma_error_set(error, "frame %ld would replace its own source, %s", frame,
                                  source.text);
    }
    return true;
}

static bool export_frames(const request *asked, const koma_sheet *sheet, koma_error *error) {
    bool written = koma_folder_create(asked->out, error) && spare_the_source(asked, sheet, error);
    for (int i = 0; written && i < sheet->frame_count; i++) {
        koma_path path = koma_path_format("%s/%d.png", asked->out, i);
        koma_image image;
        written = koma_sheet_render(sheet, i, &image, NULL, error) &&
                  koma_image_save(&image, NULL, path.text, error);
        koma_image_free(&image, NULL);
    }
    return written;
}

static void drop_log_line(void *user, koma_log_level level, const char *text) {
    (void)user, (void)level, (void)text;
}

// Goes through an engine, so that a plugin's importer is used just as in a game.
static bool carry_out(request *asked, koma_error *error) {
    if (!koma_array_reserve(NULL, &asked->launch.with, 2u))
        return koma_error_set(error, "out of memory");
    const koma_plugin **plugins = asked->launch.with.items;
    plugins[asked->launch.with.count] = koma_sprite_plugin();
    plugins[asked->launch.with.count + 1] = NULL;
    koma_engine *k = koma_engine_create(
        &(koma_engine_desc){.plugins = plugins, .find = koma_builtin_find, .log = drop_log_line},
        error);
    if (!k) return false;

    koma_sprite sprite = koma_sprite_load_grid(k, asked->file, &asked->grid);
    bool done = true;
    if (!sprite.id)
        done = koma_error_set(error, "%s", koma_last_error(k));
    else if (asked->exports)
        done = export_frames(asked, koma_sprite_sheet(k, sprite), error);
    else if (asked->as_json)
        done = print_json(koma_sprite_sheet(k, sprite), error);
    else
        print_list(koma_sprite_sheet(k, sprite));
    koma_engine_destroy(k);
    return done && (fflush(stdout) == 0 || koma_error_set(error, "cannot write the output"));
}

// WxH[,MARGIN[,SPACING]]
static bool read_grid(const char *text, koma_sheet_grid *grid) {
    int *const values[] = {&grid->width, &grid->height, &grid->margin, &grid->spacing};
    for (size_t i = 0; i < KOMA_COUNT(values); i++) {
        char *end;
        long value = strtol(text, &end, 10);
        if (end == text || value < (i < 2) || value > KOMA_IMAGE_MAX_SIDE) return false;
        *values[i] = (int)value;
        if (!*end) return i > 0;
        if (!strchr(i ? "," : "xX", *end)) return false;
        text = end + 1;
    }
    return false;
}

static int complain(const char *what, const char *word) {
    fprintf(stderr, "koma: error: %s%s\n", what, word);
    return tool_usage("sprite");
}

// Returns 0, or the exit status.
static int read_request(request *asked, char **words) {
    if (!*words) return tool_usage("sprite");
    asked->exports = !strcmp(*words, "export");
    if (!asked->exports && strcmp(*words, "info") != 0)
        return complain("expected info or export, not ", *words);
    for (const char *word; (word = *++words);) {
        koma_error error;
        if (word[0] != '-' && !asked->file) {
            asked->file = word;
        } else if (!strcmp(word, "--json") && !asked->exports) {
            asked->as_json = true;
        } else if (!strcmp(word, "--out") && asked->exports && words[1]) {
            asked->out = *++words;
        } else if (!strcmp(word, "--grid") && words[1]) {
            if (!read_grid(*++words, &asked->grid))
                return complain("--grid takes WxH[,MARGIN[,SPACING]], not ", *words);
        } else if (!strcmp(word, "--with") && words[1]) {
            if (!koma_launch_with(&asked->launch, *++words, &error))
                return koma_launch_report(&error);
        } else {
            return complain("not expected here, or lacks its value: ", word);
        }
    }
    if (!asked->file) return complain("name a ", "FILE");
    bool has_out = asked->out && *asked->out;
    return asked->exports && !has_out ? complain("export needs ", "--out DIR") : 0;
}

int tool_sprite(int argc, char **argv) {
    (void)argc;
    request asked = {0};
    koma_error error;
    int status = read_request(&asked, argv);
    if (!status && !carry_out(&asked, &error)) status = koma_launch_report(&error);
    koma_launch_free(&asked.launch);
    return status;
}
