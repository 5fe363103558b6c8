koma_builtin(stats
  SOURCES histogram.c overlay.c plugin.c recorder.c report.c trace.c
  LIBRARIES deps::cjson)
