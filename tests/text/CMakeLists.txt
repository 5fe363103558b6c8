if(TARGET koma_part_text)
  koma_test(text text.c)
endif()
