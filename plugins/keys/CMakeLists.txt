koma_builtin(keys SOURCES keys.c)
