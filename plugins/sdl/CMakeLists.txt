koma_builtin(sdl LIBRARIES deps::sdl SOURCES
  audio.c desktop.c events.c gamepad.c gpu.c plugin.c renderer.c window.c)
