# WebAssembly, with Emscripten. Programs without a window run under Node.js.
find_program(KOMA_EM_CONFIG em-config REQUIRED)
execute_process(COMMAND ${KOMA_EM_CONFIG} EMSCRIPTEN_ROOT
  OUTPUT_VARIABLE emscripten OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
