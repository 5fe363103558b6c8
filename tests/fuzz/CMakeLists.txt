# libFuzzer targets: each NAME.c here becomes fuzz_NAME. The `fuzz` preset builds them, with the
# library instrumented too.
option(KOMA_FUZZ "Build the fuzzers (needs clang)" OFF)
if(NOT KOMA_FUZZ)
  return()
endif()

# koma_fuzz(NAME source...): a program that feeds LLVMFuzzerTestOneInput.
function(koma_fuzz name)
  add_executable(fuzz_${name} ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE koma::static deps::cjson deps::zlib)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  target_include_directories(fuzz_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests/support)
  target_compile_definitions(fuzz_${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  koma_fuzz(${name} ${source})
endforeach()
target_sources(fuzz_recording PRIVATE ../replay/games/toy.c)
target_sources(fuzz_save PRIVATE ../replay/games/toy.c)

if(TARGET breakout_simulation)
  target_link_libraries(fuzz_level PRIVATE breakout_simulation)
else()
  set_target_properties(fuzz_level PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
