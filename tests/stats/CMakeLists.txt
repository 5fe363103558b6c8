koma_test(stats stats.c)
if(TARGET test_stats)
  target_include_directories(test_stats PRIVATE ../loop)
  target_link_libraries(test_stats PRIVATE deps::cjson)
endif()

if(TARGET pacing AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME stats_command
    COMMAND koma run pacing --headless --ticks 5 --set pacing.draw_ms=30 --set stats.summary=on)
  set_tests_properties(stats_command PROPERTIES
    PASS_REGULAR_EXPRESSION "5 ticks in .*late frames: 4;.*most time: pacing draw")
endif()
