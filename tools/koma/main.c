#include "tools.h"

#include <koma/launch.h>
#include <koma/setting.h>

#include <string.h>

static const struct {
    const char *name, *arguments, *summary;
    int (*run)(int argc, char **argv);
} tools[] = {
    {"run", "GAME [OPTIONS]", "Play a bundled example, a project folder or a plugin file",
     tool_run},
    {"new", "DIR", "Make a small game to start from", tool_new},
    {"replay", "GAME FILE [--verify] [--from TICK] [--frames DIR] [--every N] [OPTIONS]",
     "Play a recording, check it headless, or write its frames as 0.png, 1.png, ...", tool_replay},
    {"pack", "DIR [--target windows|web] [--out DIR]", "Make a folder and an archive to release",
     tool_pack},
    {"edit", "FILE [--ticks N] [--screenshot FILE.png] [OPTIONS]",
     "Edit an animation set, or start one from a sprite file", tool_edit},
    {"plugins", "[GAME] [--json] [OPTIONS]", "List the plugins", tool_plugins},
    {"sprite", "info FILE [--json] [--grid WxH] [--with PLUGIN]",
     "List the frames, clips and slices of a sprite file", tool_sprite},
    {"sprite", "export FILE --out DIR [--grid WxH] [--with PLUGIN]",
     "Write each frame, full size, as 0.png, 1.png, ...", tool_sprite},
    {"anim", "check FILE", "Load an animation set as a game would", tool_anim},
    {"anim", "suggest SPRITE", "Print the set that the tags of a sprite file amount to", tool_anim},
    {"anim", "convert FILE --name IDENTIFIER --out FILE.c",
     "Write a set as C, for a target with no files", tool_anim},
};

static void print_usage(FILE *out, const char *only) {
    fputs("Usage:\n", out);
    for (size_t i = 0; i < KOMA_COUNT(tools); i++)
        if (!only || strcmp(tools[i].name, only) == 0)
            fprintf(out, "  koma %s %s\n      %s\n", tools[i].name, tools[i].arguments,
                    tools[i].summary);
    if (only && strcmp(only, "run") != 0) return;
    char line[128];
    fputs("\nOptions of koma run:\n", out);
    for (size_t i = 0; koma_launch_help(i, line, sizeof line); i++) fprintf(out, "  %s\n", line);
}

int tool_usage(const char *name) {
    print_usage(stderr, name);
    return 2;
}

static bool asks_for_help(const char *word) {
    return word && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0);
}

int main(int argc, char **argv) {
    argv = koma_launch_arguments(argv);
    if (argc < 2) return tool_usage(NULL);
    if (strcmp(argv[1], "--version") == 0) return puts("koma " KOMA_VERSION) < 0;
    if (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_usage(stdout, NULL);
        return 0;
    }
    koma_guess guess = {.typo = argv[1]};
    for (size_t i = 0; i < KOMA_COUNT(tools); i++) {
        koma_guess_consider(&guess, tools[i].name);
        if (strcmp(tools[i].name, argv[1]) != 0) continue;
        if (!asks_for_help(argv[2])) return tools[i].run(argc - 2, argv + 2);
        print_usage(stdout, tools[i].name);
        return 0;
    }
    fprintf(stderr, "koma: error: no command is called \"%s\"\n", argv[1]);
    return tool_usage(guess.best);
}
