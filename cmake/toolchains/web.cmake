# WebAssembly, with Emscripten. Programs without a window run under Node.js.
find_program(KOMA_EM_CONFIG em-config REQUIRED)
execute_process(COMMAND ${KOMA_EM_CONFIG} EMSCRIPTEN_ROOT
  OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)

# Debian's Emscripten looks for its modules where only Debian's own Node.js does.
if(EXISTS /usr/share/nodejs/acorn)
  set(CMAKE_C_LINKER_LAUNCHER ${CMAKE_COMMAND} -E env NODE_PATH=/usr/share/nodejs)
endif()
