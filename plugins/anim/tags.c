#include "tags.h"

#include <stdio.h>
#include <string.h>

static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_separator(char c) { return c && strchr(" _-./:|()", c); }

// Copies the next word in lower case, between spaces, and returns the rest of the name.
static const char *next_word(const char *name, char *word, size_t size) {
    size_t length = 0;
    word[length++] = ' ';
    while (*name && !is_separator(*name)) {
        char c = *name++;
        if (length + 2 < size) word[length++] = (char)(is_upper(c) ? c - 'A' + 'a' : c);
        if (is_lower(c) && is_upper(*name)) break;
    }
    word[length++] = ' ';
    word[length] = 0;
    return name;
}

static koma_direction direction_of(const char *word, bool back_is_up) {
    static const char *const words[] = {
        [KOMA_RIGHT] = " right east side r e ", [KOMA_DOWN_RIGHT] = " downright southeast dr se ",
        [KOMA_DOWN] = " down south front d s ", [KOMA_DOWN_LEFT] = " downleft southwest dl sw ",
        [KOMA_LEFT] = " left west l w ",        [KOMA_UP_LEFT] = " upleft northwest ul nw ",
        [KOMA_UP] = " up north u n ",           [KOMA_UP_RIGHT] = " upright northeast ur ne ",
    };
    if (back_is_up && strcmp(word, " back ") == 0) return KOMA_UP;
    size_t direction = 0;
    while (direction < KOMA_COUNT(words) && !strstr(words[direction], word)) direction++;
    return (koma_direction)direction;
}

static anim_gait gait_of(const char *word) {
    static const char *const words[] = {
        [GAIT_JUMP] = " jump jumping rise rising ",  [GAIT_FALL] = " fall falling ",
        [GAIT_IDLE] = " idle stand standing still ", [GAIT_WALK] = " walk walking move moving ",
        [GAIT_RUN] = " run running sprint ",
    };
    size_t gait = 0;
    while (gait < KOMA_COUNT(words) && !strstr(words[gait], word)) gait++;
    return (anim_gait)gait;
}

anim_tag koma_anim_parse_tag(const char *name, bool back_is_up) {
    anim_tag tag = {.gait = GAIT_WALK, .direction = KOMA_ANY_DIRECTION};
    koma_vec2 heading = {0, 0};
    while (*name) {
        if (is_separator(*name)) {
            name++;
            continue;
        }
        char word[32];
        name = next_word(name, word, sizeof word);
        koma_direction direction = direction_of(word, back_is_up);
        if (direction != KOMA_ANY_DIRECTION) {
            heading = koma_vec2_add(heading, koma_direction_vector(direction));
            continue;
        }
        size_t used = strlen(tag.action);
        snprintf(tag.action + used, sizeof tag.action - used, "%s%.*s", used ? "_" : "",
                 (int)strlen(word) - 2, word + 1);
        tag.qualified = used > 0;
        if (!used || !strstr(" loop cycle anim ", word)) tag.gait = gait_of(word);
    }
    if (heading.x != 0 || heading.y != 0) tag.direction = koma_direction_of(heading, 8);
    // A bare direction is a walk, as on the usual sheet of a role-playing game.
    if (!tag.action[0] && tag.direction == KOMA_ANY_DIRECTION) tag.gait = GAIT_NONE;
    return tag;
}
