koma_builtin(text SOURCES atlas.c fonts.c layout.c plugin.c table.c truetype.c unicode.c
  LIBRARIES deps::stb)
