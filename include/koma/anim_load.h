// Animation sets from files, and drawing actors: the part of the `anim` plugin that needs files and
// the `sprite` plugin. docs/formats/animation-set.md describes the file.
#ifndef KOMA_ANIM_LOAD_H
#define KOMA_ANIM_LOAD_H

#include <koma/anim.h>
#include <koma/draw.h>
#include <koma/json.h>
#include <koma/sprite.h>

KOMA_BEGIN_C

enum { KOMA_ANIM_VERSION = 1 };

// Loads an asset, or finds it loaded: an animation set, or any sprite file, whose tags then give
// the rules. When it or its art changes it is loaded again, and its actors carry on. A failure is
// refused with the file, place and cause, and gives a zeroed handle. Start or host.
KOMA_API koma_anim koma_anim_load(koma_engine *k, const char *name);
// Makes or replaces the set `name` from a document that the caller keeps, as an editor does after
// each change. Its art is looked for beside `name`, which need not exist. A failure leaves the set
// as it was, and koma_last_error says why. Start or host.
KOMA_API koma_anim koma_anim_load_tree(koma_engine *k, const char *name, const struct cJSON *root);
KOMA_API koma_anim koma_anim_load_text(koma_engine *k, const char *name, const char *text);
// The art of a set; zeroed for one from koma_anim_define. Any world.
KOMA_API koma_sprite koma_anim_sprite(koma_engine *k, koma_anim set);

// Draws the actor between its last two ticks, with its pivot on its position.
KOMA_API void koma_draw_actor(koma_engine *k, koma_actor actor);
// The same with a tint, flash, scale and so on. The style's `origin` is counted from the pivot.
KOMA_API void koma_draw_actor_styled(koma_engine *k, koma_actor actor,
                                     const koma_sprite_style *style);
// Outlines its boxes and marks its pivot. The setting `anim.boxes` does so wherever one is drawn.
KOMA_API void koma_draw_actor_boxes(koma_engine *k, koma_actor actor);

// ---- For tools. These need no engine.

// The document that a sprite's tags amount to, for cJSON_Delete; NULL when memory runs out.
// `sprite` becomes its "sprite" key.
KOMA_API struct cJSON *koma_anim_suggest(const koma_sheet *sheet, const char *sprite);
// Whether a document is an animation set, as opposed to a JSON sprite sheet.
KOMA_API bool koma_anim_recognize(const struct cJSON *root);

typedef struct koma_anim_art {
    koma_path path; // beside the document's name
    koma_sheet_grid grid;
} koma_anim_art;

// Checks a document's version, and says which art it wants.
KOMA_API bool koma_anim_read_art(const koma_json *json, koma_anim_art *art, koma_error *error);
// Builds a document's tables as one block for koma_free, which points to neither argument.
KOMA_API koma_anim_def *koma_anim_build(const koma_allocator *allocator, const koma_json *json,
                                        const koma_sheet *sheet, koma_error *error);

KOMA_END_C

#endif
