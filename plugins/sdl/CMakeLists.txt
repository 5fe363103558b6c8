set(system system/${KOMA_SYSTEM}.c)
if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${system})
  set(system system/other.c)
endif()
include_directories(. sdl${KOMA_SDL_VERSION})
koma_builtin(sdl LIBRARIES deps::sdl SOURCES ${system}
  audio.c desktop.c events.c gamepad.c gpu.c plugin.c renderer.c window.c)
