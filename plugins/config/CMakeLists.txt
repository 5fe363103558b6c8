koma_builtin(config SOURCES change.c load.c)
