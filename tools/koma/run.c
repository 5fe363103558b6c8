#include "tools.h"

#include <string.h>

static void print_messages(const char *messages) { fprintf(stderr, "%s\n", messages); }

// The game is loaded before the options are taken, since its project file comes before them.
static bool asks_to_watch(char **argv) {
    for (; *argv; argv++)
        if (strcmp(*argv, "--watch") == 0 || strstr(*argv, "reload.watch=")) return true;
    return false;
}

int tool_run(int argc, char **argv) {
    if (argc < 1 || argv[0][0] == '-') return tool_usage("run");
    koma_launch launch = {.live = asks_to_watch(argv), .built = print_messages};
    koma_error error;
    if (koma_launch_game(&launch, argv[0], &error)) return koma_launch_run(&launch, argv + 1);
    koma_launch_free(&launch);
    return koma_launch_report(&error);
}
