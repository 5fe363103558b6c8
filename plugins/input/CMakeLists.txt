koma_builtin(input BARE SOURCES actions.c bindings.c controls.c devices.c lists.c plugin.c sample.c)
