koma_builtin(headless SOURCES headless.c)
