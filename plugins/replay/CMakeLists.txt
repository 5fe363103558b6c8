# Reading and playing need no system, so every target has them, with or without the plugin.
koma_module(recording SOURCES check.c recording.c LIBRARIES deps::xxhash)
koma_builtin(replay SOURCES files.c history.c log.c manifest.c replay.c travel.c)
