if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT WIN32)
  # Not on Windows, where GCC does not align the stack for AVX.
  set(cpu cpu/x86_64.c cpu/avx2.c cpu/avx512.c)
  set_source_files_properties(cpu/avx2.c PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(cpu/avx512.c PROPERTIES COMPILE_OPTIONS -mavx512f)
else()
  set(cpu cpu/other.c)
endif()
include_directories(.)
koma_builtin(draw SOURCES ${cpu}
  capture.c font.c frame.c pen.c plugin.c quad.c raster.c shape.c span.c text.c texture.c window.c)
