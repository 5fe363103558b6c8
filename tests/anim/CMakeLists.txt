if(NOT TARGET deps::cmocka OR NOT TARGET koma_part_anim OR NOT TARGET koma_part_task
    OR NOT KOMA_HOSTED)
  return()
endif()
foreach(topic active passive state tasks)
  koma_test(anim_${topic} ${topic}.c scene.c)
endforeach()

add_custom_command(OUTPUT converted.c DEPENDS koma data/version1.anim.json
  COMMAND koma anim convert ${CMAKE_CURRENT_SOURCE_DIR}/data/version1.anim.json
    --name converted_sample --out converted.c)
koma_test(anim_sets sets.c scene.c converted.c)
target_link_libraries(test_anim_sets PRIVATE deps::cjson)

if(TARGET duel)
  koma_test(duel duel.c)
  add_dependencies(test_duel duel)
endif()
