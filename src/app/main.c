// The main function of a game that is linked into one executable, with its assets beside it.
#include <koma/launch.h>

// This list takes the place of the static library's, so the development plugins are not linked.
#define KOMA_RELEASED
#include "builtin_list.h"

int main(int argc, char **argv) {
    koma_launch launch = {.game = koma_plugin_entry(), .released = true};
    koma_error error;
    if (koma_launch_folder(&launch, koma_path_folder(koma_path_program().text).text, &error))
        return koma_launch_run(&launch, koma_launch_arguments(argv) + (argc > 0));
    koma_launch_free(&launch);
    return koma_launch_report(&error);
}
