# A page can neither run a compiler nor catch a crash.
if(KOMA_SYSTEM STREQUAL web)
  return()
endif()
koma_builtin(reload
  SOURCES commands.c crash.c notice.c plugin.c restart.c sources.c swap.c tasks.c watch.c)
