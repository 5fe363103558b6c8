koma_builtin(ui SOURCES area.c field.c layout.c line.c paint.c plugin.c popup.c scroll.c widgets.c
  LIBRARIES deps::stb)
