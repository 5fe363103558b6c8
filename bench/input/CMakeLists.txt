if(TARGET breakout_simulation)
  koma_bench(input input.c)
  target_link_libraries(bench_input PRIVATE breakout_simulation)
endif()
