// `koma anim`: checks an animation set, starts one from a sprite's tags, or writes one as C.
#include "tools.h"

#include <koma/anim_load.h>

#include <cJSON.h>

#include <stdarg.h>
#include <string.h>

// A file's text, built in memory so that it is written whole or not at all.
typedef struct {
    KOMA_ARRAY(char) text;
    bool failed;
} source;

KOMA_PRINTF(2, 3) static void emit(source *out, const char *format, ...) {
    enum { LONGEST = 512 };
    out->failed = out->failed || !koma_array_reserve(NULL, &out->text, (size_t)LONGEST);
    if (out->failed) return;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(out->text.items + out->text.count, LONGEST, format, arguments);
    va_end(arguments);
    out->failed = length < 0 || length >= LONGEST;
    if (!out->failed) out->text.count += (size_t)length;
}

// Names come from the file, and must stay text: ? could begin a trigraph.
static void emit_text(source *out, const char *before, const char *text) {
    emit(out, "%s\"", before);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        bool plain = *c >= ' ' && *c <= '~' && !strchr("\"\\?", *c);
        emit(out, plain ? "%c" : "\\%03o", *c);
    }
    emit(out, "\"");
}

// Nine digits read back as the same float.
#define REAL "%#.9gf"
#define PAIR "{" REAL ", " REAL "}"

static void emit_clip(source *out, const koma_anim_def *def, size_t index) {
    const koma_anim_clip *clip = &def->clips[index];
    emit_text(out, "{", clip->name);
    emit_text(out, ", ", clip->action);
    emit(out, ", %luu, %luu, {%d, %d}, {%d, %d}, {%d, %d}, %d, %d, " REAL, (unsigned long)clip->key,
         (unsigned long)clip->action_key, clip->frames.first, clip->frames.count, clip->boxes.first,
         clip->boxes.count, clip->cancel_into.first, clip->cancel_into.count, clip->laps,
         clip->last_frame, clip->stride_speed);
    emit(out, ", %d, %d, %d, %d, %d, %d, %d}", clip->priority, clip->direction, clip->active,
         clip->holds, clip->adds_x, clip->adds_y, clip->has_events);
}

static void emit_frame(source *out, const koma_anim_def *def, size_t index) {
    const koma_anim_frame *frame = &def->frames[index];
    emit(out, "{%luu, " PAIR ", " PAIR ", {%d, %d}, {%d, %d}, %d, %d, %d, %d}",
         (unsigned long)frame->end_ms, frame->velocity.x, frame->velocity.y, frame->pivot.x,
         frame->pivot.y, frame->boxes.first, frame->boxes.count, frame->events.first,
         frame->events.count, frame->image, frame->source, frame->locks, frame->cancels);
}

static void emit_box(source *out, const koma_anim_def *def, size_t index) {
    const koma_anim_box *box = &def->boxes[index];
    emit(out, "{{" REAL ", " REAL ", " REAL ", " REAL "}", box->area.x, box->area.y, box->area.w,
         box->area.h);
    emit_text(out, ", ", box->name);
    emit(out, ", %d}", box->kind);
}

static void emit_band(source *out, const koma_anim_def *def, size_t index) {
    emit_text(out, "{", def->bands[index].name);
    emit(out, ", " REAL "}", def->bands[index].from);
}

static void emit_rule(source *out, const koma_anim_def *def, size_t index) {
    const koma_anim_rule *rule = &def->rules[index];
    emit(out, "{%d, 0x%x, 0x%x, 0x%x, %d, %d, %d}", rule->clip, rule->bands, rule->when,
         rule->unless, rule->direction, rule->vertical, rule->flip);
}

static void emit_flag(source *out, const koma_anim_def *def, size_t index) {
    emit_text(out, "", def->flags[index]);
}

static void emit_name(source *out, const koma_anim_def *def, size_t index) {
    emit_text(out, "", def->names[index]);
}

static void emit_set(source *out, const koma_anim_def *def, const char *symbol) {
    const struct {
        const char *name, *type;
        size_t count;
        void (*emit_item)(source *out, const koma_anim_def *def, size_t index);
    } tables[] = {
        {"clip", "koma_anim_clip", def->clip_count, emit_clip},
        {"frame", "koma_anim_frame", def->frame_count, emit_frame},
        {"box", "koma_anim_box", def->box_count, emit_box},
        {"band", "koma_anim_band", def->band_count, emit_band},
        {"rule", "koma_anim_rule", def->rule_count, emit_rule},
        {"flag", "char *const", def->flag_count, emit_flag},
        {"name", "char *const", def->name_count, emit_name},
    };
    emit(out, "// Written by `koma anim convert`, for koma_anim_define of version %s.\n",
         KOMA_VERSION);
    emit(out, "#include <koma/anim_def.h>\n\nextern const koma_anim_def %s;\n", symbol);
    emit(out, "const koma_anim_def %s = {\n", symbol);
    for (size_t i = 0; i < KOMA_COUNT(tables); i++) {
        if (!tables[i].count) continue;
        const char *name = tables[i].name;
        emit(out, "    .%s_count = %d,\n    .%s%s = (const %s[]){\n", name, (int)tables[i].count,
             name, strchr(name, 'x') ? "es" : "s", tables[i].type);
        for (size_t item = 0; item < tables[i].count; item++) {
            emit(out, "        ");
            tables[i].emit_item(out, def, item);
            emit(out, ",\n");
        }
        emit(out, "    },\n");
    }
    emit(out, "    .directions = %d,\n    .side_view = %d,\n", def->directions, def->side_view);
    emit(out, "    .mirrors = %d,\n    .faces_left = %d,\n", def->mirrors, def->faces_left);
    emit(out, "    .speed_hysteresis = " REAL ",\n", def->speed_hysteresis);
    emit(out, "    .angle_hysteresis = " REAL ",\n", def->angle_hysteresis);
    emit(out, "    .vertical_from = " REAL ",\n};\n", def->vertical_from);
}

static bool convert(const koma_anim_def *def, const char *symbol, const char *path,
                    koma_error *error) {
    source out = {.failed = false};
    emit_set(&out, def, symbol);
    bool ok = out.failed ? koma_error_set(error, "%s: out of memory", path)
                         : koma_file_write(path, out.text.items, out.text.count, error);
    koma_free(NULL, out.text.items);
    return ok;
}

static bool suggest(const char *file, koma_error *error) {
    koma_sheet sheet;
    if (!koma_sheet_load(&sheet, NULL, file, NULL, error)) return false;
    cJSON *root = koma_anim_suggest(&sheet, koma_path_name(file));
    char *text = root ? koma_json_print(NULL, root, error) : NULL;
    bool ok = text || (!root && koma_error_set(error, "%s: out of memory", file));
    if (text) fputs(text, stdout);
    koma_free(NULL, text);
    cJSON_Delete(root);
    koma_sheet_free(&sheet);
    return ok;
}

static void keep_quiet(void *user, koma_log_level level, const char *text) {
    (void)user, (void)level, (void)text;
}

// Loads the file as a game would, then describes it or, given a symbol, converts it.
static bool load(const char *file, const char *symbol, const char *out, koma_error *error) {
    koma_engine *k = koma_engine_create(
        &(koma_engine_desc){.plugins = KOMA_PLUGINS(koma_anim_plugin(), koma_sprite_plugin()),
                            .find = koma_builtin_find,
                            .log = keep_quiet},
        error);
    if (!k) return false;
    const koma_anim_def *def = koma_anim_get(k, koma_anim_load(k, file));
    bool ok = def || koma_error_set(error, "%s", koma_last_error(k));
    if (def && symbol)
        ok = convert(def, symbol, out, error);
    else if (def)
        printf("%d clips, %d frames, %d rules, %d directions\n", def->clip_count, def->frame_count,
               def->rule_count, def->directions);
    koma_engine_destroy(k);
    return ok;
}

static bool is_identifier(const char *text) {
    size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return length && length < 256 && !text[length] && !strchr("0123456789", *text);
}

int tool_anim(int argc, char **argv) {
    const char *symbol = NULL, *out = NULL;
    if (argc < 2 || argc % 2) return tool_usage("anim");
    for (int i = 2; i < argc; i += 2) {
        bool names = strcmp(argv[i], "--name") == 0;
        if (!names && strcmp(argv[i], "--out") != 0) return tool_usage("anim");
        *(names ? &symbol : &out) = argv[i + 1];
    }
    koma_error error = {.is_usage = false};
    bool ok;
    if (strcmp(argv[0], "check") == 0 && argc == 2)
        ok = load(argv[1], NULL, NULL, &error);
    else if (strcmp(argv[0], "suggest") == 0 && argc == 2)
        ok = suggest(argv[1], &error);
    else if (strcmp(argv[0], "convert") == 0 && out && symbol && is_identifier(symbol))
        ok = load(argv[1], symbol, out, &error);
    else
        return tool_usage("anim");
    return ok ? 0 : koma_launch_report(&error);
}
