// The subcommands of `koma`. Each takes the words after its name, and returns the exit status.
#ifndef TOOLS_KOMA_TOOLS_H
#define TOOLS_KOMA_TOOLS_H

#include <koma/launch.h>

int tool_run(int argc, char **argv);
int tool_new(int argc, char **argv);
int tool_replay(int argc, char **argv);
int tool_pack(int argc, char **argv);
int tool_edit(int argc, char **argv);
int tool_plugins(int argc, char **argv);
int tool_sprite(int argc, char **argv);
int tool_anim(int argc, char **argv);

// Prints how to call the subcommand `name`, and returns the exit status for that.
int tool_usage(const char *name);

#endif
