# The plot borrows the limiters of the pacer's benchmark.
if(NOT TARGET bench_pacer)
  return()
endif()

koma_bench(smooth main.c overhead.c plot.c simulate.c ../pacer/methods.c)
target_include_directories(bench_smooth PRIVATE ../pacer ${PROJECT_SOURCE_DIR}/tests/loop)
target_link_libraries(bench_smooth PRIVATE ${CMAKE_DL_LIBS})
target_compile_definitions(bench_smooth PRIVATE _GNU_SOURCE PEER_DIR="$<TARGET_FILE_DIR:koma_shared>")
add_dependencies(bench_smooth bench_pacer)
