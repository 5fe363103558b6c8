// Lets a test see into a running game: after each frame, writes the described state and the
// settings to `probe.file`, as lines of "name value".
#include <koma/koma.h>

#include <stdio.h>
#include <string.h>

enum { MOST_ITEMS = 8 }; // of an array

static double number_at(const koma_field *field, const unsigned char *bytes) {
    union {
        uint64_t bits;
        float single;
        double wide;
    } item = {0};
    memcpy(&item, bytes, field->item_size); // little-endian, as every target is
    if (field->kind == KOMA_KIND_FLOAT) return field->item_size == 4 ? item.single : item.wide;
    uint64_t sign = field->kind == KOMA_KIND_INT ? UINT64_C(1) << (8 * field->item_size - 1) : 0;
    return (double)(item.bits & ~sign) - (double)(item.bits & sign);
}

static void write_struct(FILE *file, const char *prefix, const koma_type *type,
                         const unsigned char *base) {
    for (const koma_field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (field->kind == KOMA_KIND_TRANSIENT) continue;
        for (size_t i = 0; i < koma_field_length(field, base) && i < MOST_ITEMS; i++) {
            koma_path name = koma_field_capacity(field) == 1
                                 ? koma_path_format("%s.%s", prefix, field->name)
                                 : koma_path_format("%s.%s.%zu", prefix, field->name, i);
            const unsigned char *item = base + field->offset + i * koma_field_item_size(field);
            if (field->type)
                write_struct(file, name.text, field->type, item);
            else
                fprintf(file, "%s %.10g\n", name.text, number_at(field, item));
        }
    }
}

// Renaming means that a reader never sees half a frame.
static void publish(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const koma_path *path = user;
    koma_path draft = koma_path_format("%s.new", path->text);
    FILE *file = koma_file_open(draft.text, "wb", NULL);
    if (!file) {
        koma_fail(k, "the probe cannot write %s", draft.text);
        return;
    }
    fprintf(file, "frames %lu\n", (unsigned long)koma_loop_measure(k).frames);
    const koma_block *block;
    for (size_t i = 0; (block = koma_block_at(k, i)); i++)
        if (block->type) write_struct(file, block->name, block->type, block->memory);
    const koma_setting *setting;
    char text[256];
    for (size_t i = 0; (setting = koma_setting_at(k, i)); i++)
        fprintf(file, "%s %s\n", setting->name, koma_setting_format(setting, text, sizeof text));
    fclose(file);
    koma_file_move(draft.text, path->text, NULL);
}

static void start(koma_engine *k, void *state, void *data) {
    (void)state;
    koma_path *path = data;
    koma_setting_add(k, &(koma_setting){"probe.file", "Where to write the state",
                                        .text = path->text, .text_size = sizeof path->text});
    koma_hook_add(k, KOMA_ON_FRAME, publish, path, 0);
}

KOMA_PLUGIN(.name = "probe", .data_size = sizeof(koma_path), .start = start)
