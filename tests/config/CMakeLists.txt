if(KOMA_HOSTED)
  koma_test(config config.c)
  koma_test(config_ini ini.c)
endif()
# Under QEMU a program cannot start another of its own kind.
if(KOMA_HOSTED AND (WIN32 OR NOT CMAKE_CROSSCOMPILING))
  koma_test(config_process process.c)
endif()
