koma_builtin(rewind SOURCES rewind.c)
