// The editor in a real window, against its two targets: idling under 1% of a core, and 60 frames a
// second with 500 clips and 5,000 frames.
#include "bench.h"
#include "display.h"

#include "editor.h"

#include <koma/koma.h>

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { PICTURES = 5000, COLUMNS = 100, SIDE = 32, FRAMES = 60, MOVES_A_FRAME = 16 };

static const double frame_budget_ms = 1000.0 / 60;
static koma_path folder;

static void require(bool done, const char *cause) {
    if (done) return;
    fprintf(stderr, "%s\n", cause);
    exit(1);
}

static void write_art(void) {
    koma_image image;
    koma_error error;
    require(koma_image_create(&image, NULL, COLUMNS * SIDE, PICTURES / COLUMNS * SIDE, &error),
            error.message);
    for (int y = 0; y < image.height; y++) {
        for (int x = 0; x < image.width; x++) {
            int across = x % SIDE - SIDE / 2, down = y % SIDE - SIDE / 2;
            if (across * across + down * down > 140 + (x / SIDE * 7 + y / SIDE) % 110) continue;
            *(koma_color *)koma_image_at(&image, x, y) =
                (koma_color){(uint8_t)x, (uint8_t)y, (uint8_t)(x * y), 255};
        }
    }
    require(koma_image_save(&image, NULL, koma_path_join(folder.text, "art.png").text, &error),
            error.message);
    koma_image_free(&image, NULL);
}

// Every frame has a time, a velocity and a box, and every other clip is active.
static void add_clip(cJSON *root, int index, int frames) {
    koma_path name = koma_path_format("clip_%d", index);
    cJSON *clip = tree_append(tree_list(root, "clips"), cJSON_CreateObject());
    tree_set_text(clip, "name", name.text, NULL);
    tree_set_text(clip, "kind", index % 2 ? "passive" : "active", NULL);
    for (int i = 0; i < frames; i++) {
        cJSON *frame = tree_append(tree_list(clip, "frames"), cJSON_CreateObject());
        tree_set_number(frame, "image", index * frames + i, NAN);
        tree_set_number(frame, "ms", 40 + i % 5 * 10, NAN);
        tree_set_point(frame, "velocity", koma_xy((float)(900 + i % 7 * 50) / (float)frames, 0));
        tree_set_rect(tree_append(tree_list(frame, "boxes"), cJSON_CreateObject()), "area",
                      koma_xywh(4, 4, 24, 24));
        if (i % 4 == 0) tree_set_names(frame, "events", "step");
    }
    if (index % 2 == 0) return;
    cJSON *rule = tree_append(tree_list(root, "rules"), cJSON_CreateObject());
    tree_set_text(rule, "clip", name.text, NULL);
    tree_set_text(rule, "band", index / 16 % 2 ? "moving" : "still", NULL);
    tree_set_text(rule, "direction", koma_direction_name((koma_direction)(index / 2 % 8)), NULL);
}

static koma_path write_set(int clips) {
    cJSON *root = cJSON_Parse(
        "{\"version\": 1, \"sprite\": \"art.png\", \"grid\": [32, 32], \"directions\": 8}");
    for (int i = 0; i < clips; i++) add_clip(root, i, PICTURES / clips);
    koma_path path = koma_path_format("%s/%d.anim.json", folder.text, clips);
    koma_error error;
    require(koma_json_save(NULL, path.text, root, &error), error.message);
    cJSON_Delete(root);
    return path;
}

// As `koma edit` starts it.
static koma_engine *open_editor(koma_launch *launch, koma_path file, const char *name,
                                const char *value) {
    *launch = (koma_launch){.game = editor_plugin(), .released = true};
    koma_error error;
    koma_launch_set(launch, "editor.file", file.text, &error);
    koma_launch_set(launch, "game.scratch", "true", &error);
    koma_launch_set(launch, name, value, &error);
    koma_engine *k = koma_launch_start(launch, NULL, &error);
    require(k, error.message);
    koma_step(k);
    return k;
}

static double ms_since(int64_t start_ns) { return (double)(koma_system_now_ns() - start_ns) / 1e6; }

// The share of a core that is used in each stretch of two seconds.
typedef struct {
    int64_t start_ns;
    clock_t start_used;
    double percent[1 + BENCH_ROUNDS];
    size_t count;
} idling;

static void sample_idling(koma_engine *k, void *user, void *arg) {
    (void)arg;
    idling *self = user;
    double ms = ms_since(self->start_ns);
    if (ms < 2000 || self->count == KOMA_COUNT(self->percent)) return;
    self->percent[self->count++] = 1e5 * (double)(clock() - self->start_used) / CLOCKS_PER_SEC / ms;
    self->start_ns = koma_system_now_ns();
    self->start_used = clock();
    if (self->count == KOMA_COUNT(self->percent)) koma_quit(k);
}

// The loop steps at its full rate for the first two seconds, so those have a row of their own.
static void time_idling(koma_path file) {
    koma_launch launch;
    koma_engine *k = open_editor(&launch, file, "loop.realtime", "true");
    for (int i = 0; i < 10; i++, usleep(10000)) koma_step(k);
    idling samples = {.start_ns = koma_system_now_ns(), .start_used = clock()};
    koma_hook_add(k, KOMA_ON_HOST, sample_idling, &samples, 0);
    koma_run(k);
    bench_row("editor/idle/first-2s", "target", "% core", samples.percent[0], 1);
    bench_row("editor/idle", "target", "% core", bench_median(samples.percent + 1, BENCH_ROUNDS),
              1);
    koma_engine_destroy(k);
    koma_launch_free(&launch);
}

static void press(koma_engine *k, unsigned modifiers, koma_key key) {
    koma_event_emit(
        k, &(koma_event){KOMA_EVENT_KEY, .down = true, .key = key, .modifiers = modifiers});
}

static koma_vec2 middle_of(koma_engine *k, const char *name) {
    koma_rect rect;
    require(koma_ui_find(k, name, &rect), name);
    return koma_rect_center(rect);
}

// What the user does before each frame.
static void play(koma_engine *k, int frame) {
    if (frame == 0) press(k, 0, KOMA_KEY_O);
    if (frame == 0) press(k, 0, KOMA_KEY_SPACE);
}

static void browse(koma_engine *k, int frame) {
    (void)frame;
    press(k, 0, KOMA_KEY_DOWN);
}

static void steer(koma_engine *k, int frame) {
    if (frame == 0) press(k, 0, KOMA_KEY_D);
    if (frame % 50 == 9) press(k, 0, KOMA_KEY_1);
}

// With a mouse that reports a thousand times a second.
static void drag(koma_engine *k, int frame) {
    static koma_vec2 start;
    if (frame == 0) {
        start = middle_of(k, "path end");
        koma_event_emit(k, &(koma_event){KOMA_EVENT_MOUSE_BUTTON, .down = true, .clicks = 1,
                                         .window_at = start});
    }
    for (int i = 0; i < MOVES_A_FRAME; i++) {
        koma_vec2 offset = koma_vec2_polar((float)(frame * MOVES_A_FRAME + i) / 100, 60);
        koma_event_emit(
            k, &(koma_event){KOMA_EVENT_MOUSE_MOVE, .window_at = koma_vec2_add(start, offset)});
    }
}

// An edit or an undo in every frame, which no hand could keep up.
static void edit_and_undo(koma_engine *k, int frame) {
    press(k, KOMA_CTRL, frame % 2 ? KOMA_KEY_Z : KOMA_KEY_D);
}

typedef struct {
    const char *name;
    int clips;
    void (*act)(koma_engine *k, int frame);
    const char *density;
} scene;

static void time_frames(const scene *timed) {
    koma_launch launch;
    koma_engine *k =
        open_editor(&launch, write_set(timed->clips), "window.density", timed->density);
    koma_setting_set(k, "loop.realtime", "false");
    koma_setting_set(k, "loop.on_demand", "false");
    koma_setting_set(k, "window.scale", timed->density);
    for (int i = 0; i < 10; i++, usleep(5000)) koma_step(k);
    double ms[BENCH_ROUNDS * FRAMES];
    for (int frame = 0; frame < BENCH_ROUNDS * FRAMES; frame++) {
        int64_t start_ns = koma_system_now_ns();
        timed->act(k, frame);
        koma_step(k);
        ms[frame] = ms_since(start_ns);
    }
    bench_row(timed->name, "60 FPS", "ms", bench_median(ms, KOMA_COUNT(ms)), frame_budget_ms);
    bench_row(koma_path_format("%s/p99", timed->name).text, "60 FPS", "ms",
              bench_percentile(ms, KOMA_COUNT(ms), 0.99), frame_budget_ms);
    koma_engine_destroy(k);
    koma_launch_free(&launch);
}

int main(int argc, char **argv) {
    static const scene scenes[] = {
        {"editor/500/play", 500, play, "1"},          {"editor/500/browse", 500, browse, "1"},
        {"editor/500/steer", 500, steer, "1"},        {"editor/500/drag", 500, drag, "1"},
        {"editor/500/edit", 500, edit_and_undo, "1"}, {"editor/one-clip/play", 1, play, "1"},
        {"editor/one-clip/drag", 1, drag, "1"},       {"editor/2x/play", 500, play, "2"},
    };
    bench_need_display(argv);
    bench_start(argc, argv);
    koma_error error;
    require(koma_folder_create_scratch(&folder, &error), error.message);
    write_art();
    if (bench_wants("editor/idle")) time_idling(write_set(500));
    for (size_t i = 0; i < KOMA_COUNT(scenes); i++)
        if (bench_wants(scenes[i].name)) time_frames(&scenes[i]);
    return !koma_file_remove(folder.text, NULL);
}
