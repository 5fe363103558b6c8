if(TARGET koma_part_ui)
  koma_test(ui ui.c)
endif()
