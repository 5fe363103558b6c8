koma_builtin(input BARE SOURCES actions.c bindings.c controls.c devices.c plugin.c sample.c)
