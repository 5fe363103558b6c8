koma_builtin(sdl LIBRARIES deps::sdl SOURCES
  desktop.c events.c gamepad.c gpu.c plugin.c renderer.c window.c)
