// What the two halves of the JSON sheet reader share.
#ifndef SPRITE_JSON_SHEET_H
#define SPRITE_JSON_SHEET_H

#include "import.h"

#include <koma/json.h>

#include <cJSON.h>

typedef struct json_reader {
    koma_sheet *sheet;
    const koma_sheet_source *source;
    const koma_json *json;
    koma_error *error;
} json_reader;

// Puts the place of `node` in front of the present error, and returns false.
static inline bool blame(const json_reader *in, const cJSON *node) {
    return koma_json_fail(in->json, node, in->error, "%s", in->error->message);
}

// Copies the text member `key`, if there is one, into the sheet.
bool koma_sheet_json_text(const json_reader *in, const cJSON *object, const char *key,
                          const char **text);
// Reads the members x, y, w and h of the member `key`, leaving those that are absent alone.
bool koma_sheet_json_area(const json_reader *in, const cJSON *object, const char *key,
                          koma_area *area);
// Reads the tags, animations and slices, once the frames are there.
bool koma_sheet_json_meta(const json_reader *in, const cJSON *meta);

#endif
