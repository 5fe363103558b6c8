#include <koma/file.h>
#include <koma/hook.h>
#include <koma/json.h>
#include <koma/loop.h>
#include <koma/plugin.h>
#include <koma/setting.h>
#include <koma/state.h>
#include <koma/stats.h>

#include <cJSON.h>
#include <inttypes.h>

typedef struct {
    koma_path file;
    bool summary;
} stats;

static void on_finish(koma_engine *k, void *user, void *arg) {
    (void)arg;
    stats *self = user;
    koma_loop_stats loop = koma_loop_measure(k);
    double seconds = (double)loop.elapsed_ns / KOMA_SECOND;
    double fps = seconds > 0 ? (double)(loop.frames - 1) / seconds : 0;
    if (self->summary)
        koma_log(k, KOMA_LOG_INFO, "%" PRIu64 " ticks in %.2f s at %.2f FPS", loop.ticks, seconds,
                 fps);
    if (!self->file.text[0]) return;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, koma_state_hash(k));
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "ticks", (double)loop.ticks);
    cJSON_AddNumberToObject(root, "draws", (double)loop.draws);
    cJSON_AddNumberToObject(root, "skipped_draws", (double)loop.skipped_draws);
    cJSON_AddNumberToObject(root, "seconds", seconds);
    cJSON_AddNumberToObject(root, "fps", fps);
    cJSON_AddStringToObject(root, "state_hash", hash);
    koma_error error;
    if (!koma_json_save(koma_engine_allocator(k), self->file.text, root, &error))
        koma_fail(k, "%s", error.message);
    cJSON_Delete(root);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    stats *self = data;
    koma_setting_add(k, &(koma_setting){"stats.file", "Saves the frame statistics here, as JSON",
                                        .text = self->file.text, .text_size = sizeof self->file});
    koma_setting_add(k, &(koma_setting){"stats.summary", "Logs the frame statistics at the end",
                                        .boolean = &self->summary});
    koma_hook_add(k, KOMA_ON_FINISH, on_finish, self, 0);
}

const koma_plugin *koma_stats_plugin(void) {
    static const koma_plugin plugin = {
        .abi = KOMA_ABI,
        .name = "stats",
        .version = KOMA_VERSION,
        .summary = "Frame statistics: an overlay, a JSON report and a trace",
        .data_size = sizeof(stats),
        .start = start,
    };
    return &plugin;
}
