koma_builtin(assets SOURCES assets.c LIBRARIES deps::xxhash)
