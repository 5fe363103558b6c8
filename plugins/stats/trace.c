// Writes Chrome's trace format. It is a list that may be left open, so a run that crashes leaves a
// trace which is good up to its last step.
#include "internal.h"

#include <koma/json.h>

#include <cJSON.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>

// About 200 MB, and as much as the viewers are comfortable with.
enum { MOST_EVENTS = 2000000 };
enum { STEP_TRACK = 1, CALL_TRACK };

trace *koma_stats_trace_open(koma_engine *k, const char *path) {
    koma_error error = {.message = "out of memory"};
    trace *self = koma_alloc(koma_engine_allocator(k), 1, sizeof *self);
    if (!self || !(self->file = koma_file_open(path, "wb", &error))) {
        koma_free(koma_engine_allocator(k), self);
        koma_refuse(k, "stats.trace: %s", error.message);
        return NULL;
    }
    self->path = koma_path_format("%s", path);
    self->origin_ns = koma_now_ns(k);
    for (int track = STEP_TRACK; track <= CALL_TRACK; track++)
        fprintf(self->file,
                "%s{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\","
                "\"args\":{\"name\":\"%s\"}}",
                track == STEP_TRACK ? "[\n" : ",\n", track,
                track == STEP_TRACK ? "steps" : "calls");
    return self;
}

void koma_stats_trace_call(trace *self, size_t number, const int64_t times_ns[2]) {
    if (self->pending == PENDING_CALLS) {
        self->dropped++;
        return;
    }
    self->calls[self->pending].cost = number;
    self->calls[self->pending].start_ns = times_ns[0];
    self->calls[self->pending++].end_ns = times_ns[1];
}

static const char *label(koma_engine *k, trace *self, const recorder *source, size_t number) {
    if (!self->labels[number]) {
        const cost *entry = &source->costs[number];
        koma_path name = koma_path_format("%s %s", entry->plugin, entry->phase);
        cJSON node = {.type = cJSON_String, .valuestring = name.text};
        char *json = koma_json_print(koma_engine_allocator(k), &node, NULL);
        if (!json) return "\"?\"";
        json[strcspn(json, "\n")] = '\0';
        self->labels[number] = json;
    }
    return self->labels[number];
}

// The format counts in microseconds. Integers keep the locale's decimal comma out.
static void write_time(trace *self, const char *key, int64_t ns) {
    if (ns < 0) ns = 0;
    fprintf(self->file, ",\"%s\":%" PRId64 ".%03d", key, ns / KOMA_US, (int)(ns % KOMA_US));
}

// Leaves the event open, for arguments.
static void begin_slice(trace *self, int track, const char *name, int64_t start_ns,
                        int64_t end_ns) {
    self->written++;
    fprintf(self->file, ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"name\":%s", track, name);
    write_time(self, "ts", start_ns - self->origin_ns);
    write_time(self, "dur", end_ns - start_ns);
}

void koma_stats_trace_step(koma_engine *k, trace *self, const recorder *source,
                           const koma_frame *frame, bool was_late) {
    size_t count = self->pending;
    self->pending = 0;
    if (self->written >= MOST_EVENTS) {
        self->dropped += (int64_t)count;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        begin_slice(self, CALL_TRACK, label(k, self, source, self->calls[i].cost),
                    self->calls[i].start_ns, self->calls[i].end_ns);
        fputc('}', self->file);
    }
    const char *name = was_late ? "\"late frame\"" : frame->drawn ? "\"frame\"" : "\"no draw\"";
    begin_slice(self, STEP_TRACK, name, frame->start_ns, frame->end_ns);
    fprintf(self->file, ",\"args\":{\"ticks\":%" PRIu32 ",\"skipped_draws\":%" PRIu32, frame->ticks,
            frame->skipped);
    if (was_late && source->latest.cause)
        fprintf(self->file, ",\"cause\":%s",
                label(k, self, source, (size_t)(source->latest.cause - source->costs)));
    fputs("}}", self->file);
    fflush(self->file);
}

bool koma_stats_trace_close(koma_engine *k, trace *self, koma_error *error) {
    if (!self) return true;
    if (self->dropped)
        koma_log(k, KOMA_LOG_WARNING,
                 "%s lacks %" PRId64 " calls: a trace holds %d events, and %d from one step",
                 self->path.text, self->dropped, MOST_EVENTS, PENDING_CALLS);
    fputs("\n]\n", self->file);
    bool ok = !ferror(self->file);
    ok &= fclose(self->file) == 0;
    if (!ok) koma_error_set(error, "cannot write %s: %s", self->path.text, strerror(errno));
    const koma_allocator *allocator = koma_engine_allocator(k);
    for (size_t i = 0; i < MOST_COSTS; i++) koma_free(allocator, self->labels[i]);
    koma_free(allocator, self);
    return ok;
}
