koma_builtin(sdl LIBRARIES deps::sdl SOURCES
  desktop.c gpu.c plugin.c renderer.c window.c)
