if(TARGET breakout AND TARGET koma_part_task)
  koma_bench(replay replay.c hour.c snapshots.c)
  add_dependencies(bench_replay breakout)
endif()
