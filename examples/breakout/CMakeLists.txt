# The simulation needs no window, files or heap, so a firmware can link it alone.
add_library(breakout_simulation OBJECT
  simulation/ball.c simulation/bot.c simulation/levels.c simulation/paddle.c
  simulation/progress.c simulation/rules.c simulation/simulation.c)
target_include_directories(breakout_simulation PUBLIC .)
target_link_libraries(breakout_simulation PUBLIC koma_api)

koma_example(breakout breakout.c view/effects.c view/field.c view/screens.c)
if(TARGET breakout)
  target_link_libraries(breakout PRIVATE breakout_simulation)
  koma_add_recipe(breakout recordings/bot.krec --ticks 7200 --seed 1 --set breakout.autoplay=true)
  koma_add_recordings(breakout recordings)
endif()
