// The main function of a game that is linked into one executable, with its assets beside it.
#include <koma/launch.h>

// This list takes the place of the static library's, so the development plugins are not linked.
#define KOMA_RELEASED
#include "builtin_list.h"

int main(int argc, char **argv) {
    koma_path program = koma_path_program();
    koma_launch launch = {
        .game = koma_plugin_entry(), .folder = koma_path_folder(program.text), .released = true};
    return koma_launch_run(&launch, argv + (argc > 0));
}
