koma_builtin(tempo SOURCES tempo.c)
