if(NOT TARGET koma_part_anim OR NOT TARGET koma_part_task OR NOT KOMA_HOSTED)
  return()
endif()
koma_example(duel blows.c bot.c duel.c fighter.c rival.c sounds.c view.c)
koma_add_recipe(duel recordings/bot.krec --ticks 3600 --seed 1 --set duel.autoplay=true)
koma_add_recordings(duel recordings)

# The pictures are kept in art/. After changing their source, build the target duel_art.
file(GLOB painter art/source/*.c)
add_executable(duel_paint EXCLUDE_FROM_ALL ${painter})
target_link_libraries(duel_paint PRIVATE koma::koma)
add_custom_target(duel_art COMMAND duel_paint ${CMAKE_CURRENT_SOURCE_DIR}/art)
