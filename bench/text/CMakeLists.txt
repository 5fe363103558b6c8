if(TARGET koma_part_text)
  koma_bench(text text.c)
endif()
