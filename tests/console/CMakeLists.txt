if(KOMA_HOSTED)
  koma_test(console console.c)
endif()
