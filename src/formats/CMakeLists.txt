koma_module(formats SOURCES image.c png.c json_read.c json_value.c json_write.c
  LIBRARIES deps::stb deps::zlib deps::cjson)
