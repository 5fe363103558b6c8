# What the machine that we build for is, and how all of our code is compiled.

# KOMA_OS is a family, and KOMA_SYSTEM the member of it, where members differ.
if(CMAKE_SYSTEM_NAME STREQUAL "Generic")
  set(KOMA_OS bare)
elseif(WIN32)
  set(KOMA_OS windows)
else()
  set(KOMA_OS posix)
endif()
if(EMSCRIPTEN)
  set(KOMA_SYSTEM web)
elseif(APPLE)
  set(KOMA_SYSTEM macos)
elseif(KOMA_OS STREQUAL posix)
  set(KOMA_SYSTEM linux)
else()
  set(KOMA_SYSTEM ${KOMA_OS})
endif()
# Hosted targets have files and a heap. The others link only the plugins that simulate.
string(COMPARE NOTEQUAL ${KOMA_OS} bare KOMA_HOSTED)

enable_language(ASM) # the task switch
# The web has those, but loads no libraries and starts no programs.
if(KOMA_HOSTED AND NOT EMSCRIPTEN)
  set(KOMA_DESKTOP ON)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ${KOMA_DESKTOP})
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build folder is laid out as an installation, so programs find their files in one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes)
if(MINGW)
  # Its own isfinite and NtCurrentTeb set these off.
  add_compile_options(-Wno-float-conversion -Wno-array-bounds)
  add_link_options(-static-libgcc)
endif()
if(KOMA_STRICT)
  add_compile_options(-Werror)
endif()

# The public headers, and the flags that games inherit: arithmetic that repeats on every target.
add_library(koma_api INTERFACE)
target_include_directories(koma_api INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_compile_options(koma_api INTERFACE -ffp-contract=off -fno-fast-math -fno-math-errno)
target_link_libraries(koma_api INTERFACE m)
add_library(koma::headers ALIAS koma_api)

# What linking the library itself takes, beyond the libraries that it builds on.
if(MINGW)
  set(KOMA_LINK_FLAGS -static-libgcc) # so that none of the compiler's DLLs has to come along
elseif(EMSCRIPTEN)
  set(KOMA_LINK_FLAGS -sASYNCIFY -sASYNCIFY_IMPORTS=koma_await_frame -sASYNCIFY_STACK_SIZE=65536
    -sSTACK_OVERFLOW_CHECK=2 -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME -sFORCE_FILESYSTEM
    -sEXPORTED_RUNTIME_METHODS=FS)
endif()

# A large frame touches each of its pages in turn, so that it cannot step over a task's guard.
# Windows compilers always do that.
include(CheckCCompilerFlag)
if(KOMA_OS STREQUAL posix)
  check_c_compiler_flag("-Werror -fstack-clash-protection" KOMA_HAS_STACK_PROBES)
endif()
if(KOMA_HAS_STACK_PROBES)
  target_compile_options(koma_api INTERFACE -fstack-clash-protection)
endif()
# AddressSanitizer must keep locals on the real stack, where a snapshot finds them.
if(CMAKE_C_FLAGS MATCHES "-fsanitize=[a-z,-]*address")
  target_compile_options(koma_api INTERFACE
    $<$<COMPILE_LANG_AND_ID:C,GNU>:--param=asan-use-after-return=0>
    $<$<COMPILE_LANG_AND_ID:C,Clang>:-fsanitize-address-use-after-return=never>)
endif()
