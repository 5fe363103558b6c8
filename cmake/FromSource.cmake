# Builds the libraries that the system lacks, as far as the engine uses them. Their own build files
# would spend longer probing a cross compiler than it takes to compile them.

# koma_source_library(NAME FOLDER pattern...): the static library koma_NAME.
function(koma_source_library name folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB sources ${ARGN})
  if(NOT sources)
    message(FATAL_ERROR "${folder} does not hold the source of ${name}")
  endif()
  add_library(koma_${name} STATIC ${sources})
  # In place of our warnings, which are for our code.
  set_target_properties(koma_${name} PROPERTIES
    COMPILE_OPTIONS "-w;-g0" OUTPUT_NAME koma-${name} EXPORT_COMPILE_COMMANDS OFF)
  if(name STREQUAL cmocka)
    return()
  endif()
  # It becomes part of each game, which must then carry its licence.
  file(GLOB licence ${folder}/LICENSE ${folder}/LICENSE.txt)
  configure_file(${licence} ${PROJECT_BINARY_DIR}/share/koma/licenses/${name}.txt COPYONLY)
  if(KOMA_INSTALL)
    install(TARGETS koma_${name} ARCHIVE DESTINATION lib)
  endif()
endfunction()

function(koma_build_cjson)
  koma_find_source(folder cjson)
  koma_source_library(cjson ${folder} cJSON.c)
  file(COPY ${folder}/cJSON.h DESTINATION ${PROJECT_BINARY_DIR}/deps/cjson)
  target_include_directories(koma_cjson SYSTEM INTERFACE
    $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/deps/cjson> $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/deps>)
  target_compile_definitions(koma_cjson PUBLIC CJSON_HIDE_SYMBOLS PRIVATE ENABLE_LOCALES)
endfunction()

function(koma_build_zlib)
  koma_find_source(folder zlib)
  koma_source_library(zlib ${folder} adler32.c compress.c crc32.c deflate.c inffast.c inflate.c
    inftrees.c trees.c uncompr.c zutil.c)
  target_include_directories(koma_zlib SYSTEM INTERFACE $<BUILD_INTERFACE:${folder}>)
endfunction()

function(koma_build_cmocka)
  koma_find_source(folder cmocka)
  koma_source_library(cmocka ${folder} src/cmocka.c)
  target_include_directories(koma_cmocka SYSTEM PUBLIC ${folder}/include)
  target_compile_definitions(koma_cmocka PUBLIC CMOCKA_STATIC _UINTPTR_T PRIVATE
    HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_GCC_THREAD_LOCAL_STORAGE)
endfunction()

# SDL ships a ready configuration for Windows and for the web, but none for Unix.
function(koma_build_sdl)
  set(parts . atomic audio audio/disk audio/dummy cpuinfo dynapi events file haptic hidapi joystick
    locale misc power render sensor sensor/dummy stdlib thread timer video video/dummy video/yuv2rgb)
  # Of SDL's pixel loops, the engine uses only the one that swaps channels.
  set(options SDL_LEAN_AND_MEAN=1 SDL_HAVE_BLIT_N=1)
  if(WIN32)
    list(APPEND parts */windows audio/directsound audio/wasapi audio/winmm joystick/hidapi
      joystick/virtual libm render/direct3d render/direct3d11 render/direct3d12)
    # As Windows 8.1 had it, since MinGW lacks the headers that SDL would use for 10.
    list(APPEND options HAVE_LIBC _INC_WINSDKVER _WIN32_MAXVER=0x0603)
    foreach(unused OPENGL OPENGL_WGL OPENGL_ES2 OPENGL_EGL RENDER_OGL RENDER_OGL_ES2 RENDER_D3D12)
      list(APPEND options SDL_VIDEO_${unused}=0)
    endforeach()
    set(extra src/thread/generic/SDL_syscond.c src/render/software/SDL_triangle.c)
    set(libraries advapi32 gdi32 imm32 ole32 oleaut32 setupapi shell32 user32 uuid version winmm)
  elseif(EMSCRIPTEN)
    list(APPEND parts */emscripten libm loadso/dlopen render/opengles2 thread/generic timer/unix)
  else()
    message(FATAL_ERROR "SDL3 or SDL2 is not installed. -DKOMA_SDL=none builds without a window.")
  endif()
  koma_find_source(folder sdl)
  list(TRANSFORM parts REPLACE "(.+)" "src/\\1/*.c")
  koma_source_library(sdl ${folder} ${parts} ${extra})
  get_target_property(sources koma_sdl SOURCES)
  list(FILTER sources EXCLUDE REGEX "/src/(main|hidapi)/windows/")
  set_target_properties(koma_sdl PROPERTIES SOURCES "${sources}")
  target_compile_options(koma_sdl PRIVATE -O1 -fno-strict-aliasing)
  target_compile_definitions(koma_sdl PRIVATE ${options} PUBLIC DECLSPEC= SDL_MAIN_HANDLED=)
  target_include_directories(koma_sdl SYSTEM PUBLIC $<BUILD_INTERFACE:${folder}/include>
    PRIVATE ${folder}/src/video/khronos)
  target_link_libraries(koma_sdl PUBLIC ${libraries})
endfunction()
