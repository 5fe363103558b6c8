set(runtime active.c actor.c advance.c choose.c def.c notice.c playback.c plugin.c query.c sets.c
  switch.c)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT WIN32)
  # Not on Windows, where GCC does not align the stack for AVX.
  list(APPEND runtime cpu/x86_64.c)
else()
  list(APPEND runtime cpu/other.c)
endif()
include_directories(.)
if(KOMA_HOSTED)
  koma_builtin(anim LIBRARIES deps::cjson
    SOURCES ${runtime} draw.c load.c pack.c read_clip.c read_set.c suggest.c tags.c value.c)
else()
  koma_builtin(anim BARE SOURCES ${runtime} bare.c)
endif()
if(TARGET koma_part_anim)
  target_sources(koma_part_anim PRIVATE $<IF:$<TARGET_EXISTS:koma_part_task>,await.c,no_tasks.c>)
endif()
