koma_builtin(console SOURCES complete.c console.c describe.c history.c view.c)
