file(GLOB sources CONFIGURE_DEPENDS *.c)
koma_builtin(sprite SOURCES ${sources} LIBRARIES deps::stb deps::zlib deps::cjson)
