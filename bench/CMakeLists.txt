# koma_bench(NAME source...): the program that `./dev bench NAME` runs.
function(koma_bench name)
  add_executable(bench_${name} ${ARGN} ${PROJECT_SOURCE_DIR}/bench/support/bench.c)
  target_link_libraries(bench_${name} PRIVATE koma::koma)
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/bench/support)
  target_compile_definitions(bench_${name} PRIVATE
    SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
endfunction()

koma_add_folders(.)
