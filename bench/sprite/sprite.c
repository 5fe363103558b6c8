// Loading Aseprite files of normal layers, beside zlib inflating the same cels and doing no more.
#include "ase_writer.h"
#include "bench.h"

#include <koma/clock.h>
#include <koma/sprite.h>

typedef struct art {
    const char *name;
    int width, height, frames, layers, bits;
    int run;          // the mean length of a stretch of one colour; 1 is noise
    bool translucent; // every pixel has partial alpha, so all of them are really blended
    bool backdrop;    // the lowest layer is drawn once and linked, and the others are small
} art;

static const art cases[] = {
    {"icon", 16, 16, 1, 1, 32, .run = 3},
    {"character", 48, 48, 60, 4, 32, .run = 4},
    {"indexed", 48, 48, 60, 4, 8, .run = 4},
    {"effect", 192, 192, 24, 3, 32, .run = 6, .translucent = true},
    {"painting", 512, 512, 1, 6, 32, .run = 1, .translucent = true},
    {"scene", 640, 360, 12, 5, 32, .run = 24},
    {"flat", 640, 360, 12, 2, 32, .run = 4000},
    {"flat-indexed", 640, 360, 12, 2, 8, .run = 4000},
    {"backdrop", 320, 180, 30, 3, 32, .run = 8, .backdrop = true},
};

// Files that artists made, where the public test files are at hand.
static const char *const public_files[][2] = {
    {"girl", "cute-framework/girl.aseprite"},
    {"player", "tiny_link/player.ase"},
    {"blend", "asefile-blend/blend_normal.aseprite"},
};

typedef struct packed_cel {
    size_t offset, size;
} packed_cel;

typedef struct sample {
    koma_path path;
    koma_bytes file;
    KOMA_ARRAY(packed_cel) cels;
    uint8_t *room;
    size_t room_size;
} sample;

static void check(bool ok, const char *message) {
    if (ok) return;
    fprintf(stderr, "%s\n", message);
    exit(1);
}

static int next_random(uint32_t *seed, int below) {
    *seed = *seed * 1664525 + 1013904223;
    return (int)((*seed >> 8) % (uint32_t)below);
}

static uint32_t color_of(int index) { return index ? (uint32_t)index * 0x2F6B1Du | 0xFF000000 : 0; }

// An oval of stretches of colour, of which half continue the row above, as in drawn art.
static void paint(const art *kind, int width, int height, uint32_t *seed, uint8_t *out) {
    size_t size = (size_t)kind->bits / 8;
    int index = 1;
    bool continues = false;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++, out += size) {
            if (!next_random(seed, kind->run)) {
                index = 1 + next_random(seed, 31);
                continues = kind->run > 1 && next_random(seed, 2);
            }
            double across = 2.0 * x / width - 1, down = 2.0 * y / height - 1;
            bool inside = across * across + down * down < 1;
            uint32_t pixel = size == 1 ? (uint32_t)index : color_of(index);
            if (kind->translucent) pixel = (pixel & 0xFFFFFF) | (uint32_t)index << 27;
            if (inside && continues && y) memcpy(&pixel, out - size * (size_t)width, size);
            if (!inside) pixel = 0;
            memcpy(out, &pixel, size);
        }
    }
}

static void write_art(const art *kind, const char *path) {
    uint32_t seed = 1, palette[32];
    uint8_t *pixels = malloc((size_t)kind->width * (size_t)kind->height * 4);
    check(pixels, "out of memory");
    ase_writer out = ase_begin(kind->width, kind->height, kind->bits, ASE_LAYER_OPACITY, 0);
    for (int i = 0; i < 32; i++) palette[i] = color_of(i);
    ase_palette(&out, 0, 32, palette);
    for (int layer = 0; layer < kind->layers; layer++) ase_layer(&out, (ase_layer_desc){0});
    for (int frame = 0; frame < kind->frames; frame++) {
        if (frame) ase_frame(&out, 100);
        for (int layer = 0; layer < kind->layers; layer++) {
            ase_cel_desc cel = {.layer = layer, .pixels = pixels};
            cel.width = kind->width - next_random(&seed, kind->width / 2);
            cel.height = kind->height - next_random(&seed, kind->height / 2);
            if (kind->backdrop) {
                cel.width = layer ? cel.width / 6 : kind->width;
                cel.height = layer ? cel.height / 4 : kind->height;
                if (!layer && frame) cel.pixels = NULL;
            }
            cel.x = next_random(&seed, kind->width - cel.width + 1);
            cel.y = next_random(&seed, kind->height - cel.height + 1);
            if (cel.pixels) paint(kind, cel.width, cel.height, &seed, pixels);
            ase_cel(&out, cel);
        }
    }
    koma_error error;
    check(koma_file_write(path, out.bytes.items, out.bytes.count, &error), error.message);
    koma_free(NULL, out.bytes.items);
    free(pixels);
}

static size_t field(const sample *made, size_t at, size_t size) {
    uint32_t value = 0;
    memcpy(&value, made->file.data + at, size);
    return value;
}

static void find_cels(sample *made) {
    for (size_t frame = 128; frame < made->file.size; frame += field(made, frame, 4)) {
        size_t end = frame + field(made, frame, 4);
        for (size_t chunk = frame + 16; chunk < end; chunk += field(made, chunk, 4)) {
            bool is_compressed_cel =
                field(made, chunk + 4, 2) == 0x2005 && field(made, chunk + 13, 2) == 2;
            if (!is_compressed_cel) continue;
            size_t size = field(made, chunk + 22, 2) * field(made, chunk + 24, 2) * 4;
            if (size > made->room_size) made->room_size = size;
            check(koma_array_reserve(NULL, &made->cels, 1u), "out of memory");
            made->cels.items[made->cels.count++] =
                (packed_cel){chunk + 26, field(made, chunk, 4) - 26};
        }
    }
    made->room = koma_alloc(NULL, made->room_size, 1);
    check(made->room, "out of memory");
}

// zlib at its best: the bytes in memory, one stream, and one warm buffer for every cel.
static void inflate_cels(const sample *made, koma_engine *k) {
    (void)k;
    z_stream stream = {0};
    check(inflateInit(&stream) == Z_OK, "out of memory");
    for (size_t i = 0; i < made->cels.count; i++) {
        inflateReset(&stream);
        stream.next_in = made->file.data + made->cels.items[i].offset;
        stream.avail_in = (uInt)made->cels.items[i].size;
        stream.next_out = made->room;
        stream.avail_out = (uInt)made->room_size;
        check(inflate(&stream, Z_FINISH) == Z_STREAM_END, "a cel did not inflate");
    }
    inflateEnd(&stream);
}

static void decode_sheet(const sample *made, koma_engine *k) {
    (void)k;
    koma_sheet sheet;
    koma_error error;
    koma_sheet_source source = {
        .path = made->path.text, .data = made->file.data, .size = made->file.size};
    check(koma_sheet_decode(&sheet, NULL, koma_sheet_import, &source, &error), error.message);
    koma_sheet_free(&sheet);
}

static void load_sheet(const sample *made, koma_engine *k) {
    (void)k;
    koma_sheet sheet;
    koma_error error;
    check(koma_sheet_load(&sheet, NULL, made->path.text, NULL, &error), error.message);
    koma_sheet_free(&sheet);
}

// Loading again would only find the sprite. A reload does all of a load's work.
static void load_sprite(const sample *made, koma_engine *k) {
    check(koma_sprite_reload(k, koma_sprite_load(k, made->path.text)), koma_last_error(k));
}

static double microseconds(void (*work)(const sample *, koma_engine *), const sample *made,
                           koma_engine *k) {
    int64_t start = koma_system_now_ns(), spent = 0;
    int count = 0;
    for (; spent < 15000000; count++) {
        work(made, k);
        spent = koma_system_now_ns() - start;
    }
    return (double)spent / count / 1000;
}

static void run_case(const char *name, koma_path path) {
    static const struct {
        const char *name;
        void (*work)(const sample *, koma_engine *);
    } ways[] = {{"inflate", inflate_cels},
                {"memory", decode_sheet},
                {"file", load_sheet},
                {"atlas", load_sprite}};
    sample made = {.path = path};
    koma_error error;
    check(koma_file_read(NULL, path.text, KOMA_SHEET_MAX_FILE_SIZE, &made.file, &error),
          error.message);
    koma_engine *k = koma_engine_create(
        &(koma_engine_desc){.plugins = KOMA_PLUGINS(koma_sprite_plugin(), koma_draw_plugin()),
                            .find = koma_builtin_find},
        &error);
    check(k, error.message);
    load_sprite(&made, k);
    find_cels(&made);

    double times[KOMA_COUNT(ways)][BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++)
        for (size_t way = 0; way < KOMA_COUNT(ways); way++)
            times[way][round] = microseconds(ways[way].work, &made, k);
    for (size_t way = 1; way < KOMA_COUNT(ways); way++) {
        koma_path row = koma_path_format("%s/%s", name, ways[way].name);
        bench_row(row.text, ways[0].name, "us", bench_median(times[way], BENCH_ROUNDS),
                  bench_median(times[0], BENCH_ROUNDS));
    }
    koma_engine_destroy(k);
    koma_free(NULL, made.file.data);
    koma_free(NULL, made.cels.items);
    koma_free(NULL, made.room);
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    koma_path folder;
    koma_error error;
    check(koma_folder_create_scratch(&folder, &error), error.message);
    for (size_t i = 0; i < KOMA_COUNT(cases); i++) {
        koma_path name = koma_path_format("sprite/%s", cases[i].name);
        koma_path path = koma_path_join(folder.text, "art.aseprite");
        if (!bench_wants(name.text)) continue;
        write_art(&cases[i], path.text);
        run_case(name.text, path);
    }
    for (size_t i = 0; i < KOMA_COUNT(public_files); i++) {
        koma_path name = koma_path_format("sprite/%s", public_files[i][0]);
        koma_path path = koma_path_join(SOURCE_DIR "/../shared/sprites", public_files[i][1]);
        if (bench_wants(name.text) && koma_file_stat(path.text).exists) run_case(name.text, path);
    }
    return koma_file_remove(folder.text, NULL) ? 0 : 1;
}
