# It forks its load, and some of the peers' methods are Linux calls.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR CMAKE_CROSSCOMPILING)
  return()
endif()

koma_bench(pacer main.c measure.c methods.c)
# The pacer alone, without libkoma and the SDL that it brings.
set_property(TARGET bench_pacer PROPERTY LINK_LIBRARIES koma::pacer m ${CMAKE_DL_LIBS})

# SDL2 and SDL3 export the same names, so each peer is a module that is loaded on its own.
function(pacer_peer name)
  add_library(pacer_peer_${name} MODULE peers/${name}.c)
  target_link_libraries(pacer_peer_${name} PRIVATE koma_api ${ARGN})
  string(TOUPPER ${name} macro)
  target_compile_definitions(bench_pacer PRIVATE
    ${macro}_MODULE="$<TARGET_FILE:pacer_peer_${name}>")
  add_dependencies(bench_pacer pacer_peer_${name})
endfunction()

find_package(SDL3 CONFIG QUIET)
if(TARGET SDL3::SDL3)
  pacer_peer(sdl3 SDL3::SDL3)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(GFX QUIET IMPORTED_TARGET SDL2_gfx)
if(GFX_FOUND)
  pacer_peer(gfx PkgConfig::GFX)
endif()
pkg_check_modules(ALLEGRO QUIET IMPORTED_TARGET allegro-5)
if(ALLEGRO_FOUND)
  pacer_peer(allegro PkgConfig::ALLEGRO)
endif()
find_library(CSFML_SYSTEM csfml-system)
find_path(CSFML_INCLUDE SFML/System.h)
if(CSFML_SYSTEM AND CSFML_INCLUDE)
  pacer_peer(sfml ${CSFML_SYSTEM})
  target_include_directories(pacer_peer_sfml SYSTEM PRIVATE ${CSFML_INCLUDE})
endif()
