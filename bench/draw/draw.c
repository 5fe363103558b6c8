// Whole frames of sprites in a real window, through the engine and through SDL directly. The target
// is at most 1.1 times the best direct calls.
#include "bench.h"
#include "scene.h"

#include <koma/koma.h>

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const scene *picture;
    koma_texture texture;
} game;

static void draw(koma_engine *k, void *user, void *arg) {
    (void)arg;
    const game *self = user;
    const scene *picture = self->picture;
    for (int i = 0; i < picture->desc.count; i++) {
        if (picture->desc.layered) koma_draw_layer(k, (int)picture->sprites[i].at.y);
        koma_draw_sprite(k, self->texture, picture->sprites[i].at,
                         &(koma_sprite_style){.angle = picture->sprites[i].angle,
                                              .tint = picture->sprites[i].tint});
    }
}

static koma_engine *start(game *self, const koma_plugin *platform) {
    const scene *picture = self->picture;
    koma_path width = koma_path_format("window.width=%d", WIDTH);
    koma_path height = koma_path_format("window.height=%d", HEIGHT);
    koma_error error;
    koma_engine *k = koma_engine_create(
        &(koma_engine_desc){
            .plugins = KOMA_PLUGINS(platform, koma_draw_plugin()),
            .find = koma_builtin_find,
            .settings = KOMA_NAMES(width.text, height.text, "window.scale=1", "window.vsync=false",
                                   picture->desc.on_gpu ? "window.renderer=gpu" : NULL)},
        &error);
    if (!k) {
        fprintf(stderr, "%s: %s\n", picture->desc.name, error.message);
        return NULL;
    }
    int side = picture->desc.side;
    self->texture = koma_texture_create(
        k, &(koma_texture_desc){.width = side, .height = side, .pixels = picture->pixels});
    koma_hook_add(k, KOMA_ON_DRAW, draw, self, 0);
    return k;
}

static uint32_t next_random(uint32_t *seed, int below) {
    *seed = *seed * 1664525 + 1013904223;
    return (*seed >> 8) % (uint32_t)below;
}

static void compose(scene *picture, scene_desc desc) {
    uint32_t seed = 1;
    picture->desc = desc;
    float radius = (float)desc.side / 2;
    for (int y = 0; y < desc.side; y++) {
        for (int x = 0; x < desc.side; x++) {
            float out = hypotf((float)x + 0.5f - radius, (float)y + 0.5f - radius) / radius;
            koma_color *pixel = &picture->pixels[y * desc.side + x];
            *pixel = koma_rgb(next_random(&seed, 1 << 24));
            pixel->a = desc.soft ? (uint8_t)(250 - 170 * out) : out < 1 ? 255 : 0;
        }
    }
    for (int i = 0; i < desc.count; i++) {
        picture->sprites[i].at.x = (float)next_random(&seed, WIDTH - desc.side);
        picture->sprites[i].at.y = (float)next_random(&seed, HEIGHT - desc.side);
        picture->sprites[i].angle = desc.rotated ? (float)next_random(&seed, 628) / 100 : 0;
        picture->sprites[i].tint = koma_rgb(desc.tinted ? next_random(&seed, 1 << 24) : 0xffffff);
    }
}

// Milliseconds a frame, over 40 ms or one frame, whichever is longer.
static double time_frames(void (*frame)(void *user), void *user) {
    frame(user); // the first one in a window that was just shown costs more
    int64_t start_ns = koma_system_now_ns(), elapsed_ns;
    int frames = 0;
    do {
        frame(user);
        frames++;
        elapsed_ns = koma_system_now_ns() - start_ns;
    } while (elapsed_ns < 40 * KOMA_MS);
    return (double)elapsed_ns / KOMA_MS / frames;
}

static void our_frame(void *k) { koma_render(k); }

static void compare(const scene *picture) {
    game self = {.picture = picture};
    koma_engine *k = start(&self, koma_sdl_plugin());
    if (!k) return;
    peer *peers[PEERS];
    for (peer_kind i = 0; i < PEERS; i++)
        peers[i] = peer_suits(i, &picture->desc) ? peer_open(i, picture) : NULL;

    double ours[BENCH_ROUNDS], theirs[PEERS][BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        ours[round] = time_frames(our_frame, k);
        for (peer_kind i = 0; i < PEERS; i++) {
            if (!peers[i]) continue;
            peer_show(peers[i], true);
            theirs[i][round] = time_frames(peer_frame, peers[i]);
            peer_show(peers[i], false);
        }
    }
    for (peer_kind i = 0; i < PEERS; i++) {
        if (peer_suits(i, &picture->desc))
            bench_row(picture->desc.name, peer_name(i), "ms", bench_median(ours, BENCH_ROUNDS),
                      peers[i] ? bench_median(theirs[i], BENCH_ROUNDS) : NAN);
        peer_close(peers[i]);
    }
    koma_engine_destroy(k);
}

static void captured_frame(void *k) {
    koma_image image;
    koma_draw_capture(k, KOMA_CAPTURE_WINDOW, &image);
    koma_image_free(&image, koma_engine_allocator(k));
}

// A frame that nobody captures costs only its calls and its list.
static void time_headless(const scene *picture) {
    game self = {.picture = picture};
    koma_engine *k = start(&self, koma_headless_plugin());
    if (!k) return;
    double ours[BENCH_ROUNDS], captured[BENCH_ROUNDS];
    for (int round = 0; round < BENCH_ROUNDS; round++) {
        ours[round] = time_frames(our_frame, k);
        captured[round] = time_frames(captured_frame, k);
    }
    bench_row(picture->desc.name, "ours, captured", "ms", bench_median(ours, BENCH_ROUNDS),
              bench_median(captured, BENCH_ROUNDS));
    koma_engine_destroy(k);
}

// Starts again in a virtual display. It returns only if that fails.
static void rerun_in_xvfb(char **argv) {
    char *command[16] = {"xvfb-run", "-a", "-s", "-screen 0 1920x1080x24"};
    for (size_t i = 0; argv[i] && i + 5 < KOMA_COUNT(command); i++) command[i + 4] = argv[i];
    execvp(command[0], command);
}

int main(int argc, char **argv) {
    static const scene_desc scenes[] = {
        {"draw/sprites/soft", 10000, 32, .soft = true},
        {"draw/sprites/pixel-art", 10000, .side = 32},
        {"draw/sprites/tinted", 10000, 32, .tinted = true},
        {"draw/sprites/rotated", 10000, 32, .rotated = true},
        {"draw/sizes/10000x7", 10000, .side = 7},
        {"draw/sizes/1000x101", 1000, .side = 101},
        {"draw/sizes/100x18", 100, .side = 18},
        {"draw/gpu/soft", 10000, 32, .soft = true, .on_gpu = true},
        {"draw/gpu/10000x2", 10000, 2, .on_gpu = true},
        {"draw/headless/plain", 10000, .side = 32},
        {"draw/headless/layered", 10000, 32, .layered = true},
    };
    static scene picture;
    if (!getenv("DISPLAY") && !getenv("WAYLAND_DISPLAY")) rerun_in_xvfb(argv);
    bench_start(argc, argv);
    for (size_t i = 0; i < KOMA_COUNT(scenes); i++) {
        if (!bench_wants(scenes[i].name)) continue;
        compose(&picture, scenes[i]);
        if (strstr(scenes[i].name, "headless"))
            time_headless(&picture);
        else
            compare(&picture);
    }
    return 0;
}
