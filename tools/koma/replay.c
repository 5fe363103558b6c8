// `koma replay`: plays a recording in a window or headless, or writes its frames.
#include "replay.h"
#include "tools.h"

#include <koma/draw.h>
#include <koma/loop.h>
#include <koma/setting.h>

#include <string.h>

static bool usage_error(koma_error *error) {
    error->is_usage = true;
    return false;
}

// Whether `argv[*index]` is the option `name`; then gives its value, or NULL, and moves past both.
static bool is_option(const char *name, char **argv, int *index, const char **value) {
    const char *word = argv[*index];
    size_t length = strlen(name);
    if (strncmp(word, name, length) != 0 || (word[length] && word[length] != '=')) return false;
    *value = word[length] ? word + length + 1 : argv[++*index];
    *index += *value != NULL;
    return true;
}

static bool read_count(const char *name, const char *text, uint64_t *count, koma_error *error) {
    koma_setting setting = {.name = name};
    setting.count = count;
    return koma_setting_parse(&setting, text ? text : "", error) || usage_error(error);
}

static bool take_option(replay_job *job, char **argv, int *index, koma_error *error) {
    const char *value;
    if (strcmp(argv[*index], "--verify") == 0) {
        ++*index;
        return job->verify = true;
    }
    if (is_option("--from", argv, index, &value))
        return read_count("--from", value, &job->from, error);
    if (is_option("--every", argv, index, &value))
        return read_count("--every", value, &job->every, error);
    if (is_option("--frames", argv, index, &job->frames))
        return job->frames || koma_error_set(error, "--frames takes DIR") || usage_error(error);
    if (is_option("--record", argv, index, &value) || is_option("--seed", argv, index, &value))
        return koma_error_set(error, "--record and --seed are for koma run") || usage_error(error);
    return koma_launch_option(&job->launch, argv, index, error);
}

static bool take_options(replay_job *job, char **argv, koma_error *error) {
    // These come first, so that the user's own settings outrank them.
    if (!koma_launch_set(&job->launch, "game.scratch", "true", error) ||
        !koma_launch_set(&job->launch, "replay.always", "false", error))
        return false;
    for (int i = 0; argv[i];)
        if (!take_option(job, argv, &i, error)) return false;
    job->launch.headless = job->launch.headless || job->verify || job->frames;
    if (!job->every) return koma_error_set(error, "--every takes 1 or more") || usage_error(error);
    if (job->verify && (job->frames || job->from))
        return koma_error_set(error, "--verify takes no --frames or --from") || usage_error(error);
    return true;
}

static bool open_recording(replay_job *job, koma_bytes *bytes, koma_error *error) {
    if (!koma_file_read(NULL, job->path, KOMA_RECORDING_LIMIT, bytes, error)) return false;
    if (!koma_recording_open(&job->recording, bytes->data, bytes->size, error))
        return koma_error_set(error, "%s: %s", job->path, error->message);
    if (job->from > job->recording.ticks)
        return koma_error_set(error, "--from: %s has only %llu ticks", job->path,
                              (unsigned long long)job->recording.ticks) ||
               usage_error(error);
    if (job->recording.finished) return true;
    unsigned long long first = job->recording.whole_ticks, last = job->recording.ticks - 1;
    koma_path when = first + 1 < job->recording.ticks
                         ? koma_path_format("between ticks %llu and %llu", first, last)
                         : koma_path_format("at tick %llu", first);
    fprintf(stderr, "koma: warning: %s is unfinished: the run died %s\n", job->path, when.text);
    return true;
}

static bool write_frame(koma_engine *k, const char *folder, uint64_t number) {
    koma_image image;
    koma_error error;
    if (!koma_draw_capture(k, KOMA_CAPTURE_GAME, &image)) return false;
    koma_path path = koma_path_format("%s/%llu.png", folder, (unsigned long long)number);
    bool written = koma_image_save(&image, koma_engine_allocator(k), path.text, &error);
    koma_image_free(&image, koma_engine_allocator(k));
    return written || koma_refuse(k, "%s", error.message);
}

// Frame 0 shows the first tick played.
static void play_to_the_end(koma_engine *k, const replay_job *job) {
    koma_error error;
    if (job->frames && !koma_folder_create(job->frames, &error)) koma_fail(k, "%s", error.message);
    koma_setting_set(k, "loop.realtime", "false");
    koma_setting_set(k, "loop.paused", "false");
    koma_display_set(k, (koma_display){.hidden = true});
    uint64_t frames = 0;
    while (koma_running(k) && koma_replay_measure(k).tick < job->recording.ticks) {
        koma_step(k);
        uint64_t played = koma_replay_measure(k).tick - job->from;
        if (job->frames && played > frames * job->every && !write_frame(k, job->frames, frames++))
            koma_fail(k, "the frames stop at tick %llu", (unsigned long long)job->from + played);
    }
    if (koma_replay_measure(k).desync) koma_fail(k, "%s did not play as recorded", job->path);
}

static int play(const replay_job *job) {
    koma_error error;
    koma_engine_desc base = {.recorded = job->recording.settings};
    koma_engine *k = koma_launch_start(&job->launch, &base, &error);
    if (!k) return koma_launch_report(&error);
    int status = 1;
    bool headless = koma_plugin_find(k, "headless");
    if (koma_replay_compare(k, &job->recording) >= 0 &&
        (headless || koma_plugin_start(k, replay_viewer_plugin())) &&
        koma_replay_play(k, &job->recording) && koma_replay_seek(k, job->from)) {
        if (headless) play_to_the_end(k, job);
        status = headless ? koma_finish(k) : koma_run(k);
    }
    koma_engine_destroy(k);
    return status;
}

int tool_replay(int argc, char **argv) {
    if (argc < 2 || argv[0][0] == '-' || argv[1][0] == '-') return tool_usage("replay");
    replay_job job = {.path = argv[1], .every = 1};
    koma_bytes bytes = {0};
    koma_error error;
    int status;
    if (koma_launch_game(&job.launch, argv[0], &error) && take_options(&job, argv + 2, &error) &&
        open_recording(&job, &bytes, &error))
        status = job.verify ? replay_verify(&job) : play(&job);
    else
        status = koma_launch_report(&error);
    koma_free(NULL, bytes.data);
    koma_launch_free(&job.launch);
    return status;
}
