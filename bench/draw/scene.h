// The picture that the engine and each direct use of SDL draw.
#ifndef BENCH_DRAW_SCENE_H
#define BENCH_DRAW_SCENE_H

#include <koma/math.h>

enum { WIDTH = 1280, HEIGHT = 720, MAX_SPRITES = 10000, MAX_SIDE = 128 };

typedef struct {
    const char *name;
    int count, side;
    bool soft; // translucent all over, where pixel art is either opaque or clear
    bool tinted, rotated;
    bool layered; // each sprite's y is its layer
    bool on_gpu;
} scene_desc;

typedef struct {
    scene_desc desc;
    koma_color pixels[MAX_SIDE * MAX_SIDE];
    struct {
        koma_vec2 at;
        float angle;
        koma_color tint;
    } sprites[MAX_SPRITES];
} scene;

typedef enum {
    SDL_BLIT,
    SDL_BLIT_RLE,
    SDL_SOFTWARE,
    SDL_GL_COPY,
    SDL_GL_GEOMETRY,
    PEERS
} peer_kind;

typedef struct peer peer;

const char *peer_name(peer_kind kind);
// Whether that way of drawing can show the scene, on the kind of renderer that it asks for.
bool peer_suits(peer_kind kind, const scene_desc *desc);
// NULL if this machine lacks the renderer.
peer *peer_open(peer_kind kind, const scene *picture);
// A window that another covers costs the display less, so each is shown only for its turn.
void peer_show(peer *self, bool shown);
// Clears, draws and presents one frame.
void peer_frame(void *user);
void peer_close(peer *self);

#endif
