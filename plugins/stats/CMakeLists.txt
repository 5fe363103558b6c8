koma_builtin(stats SOURCES stats.c LIBRARIES deps::cjson)
