add_subdirectory(pacer)
add_subdirectory(serial)
add_subdirectory(collide)
add_subdirectory(event)

file(GLOB core CONFIGURE_DEPENDS core/*.c)
koma_module(core SOURCES ${core} LIBRARIES deps::xxhash)

# os/NAME/ has the calls that differ; os/*.c is what every hosted target shares on top of them.
file(GLOB os CONFIGURE_DEPENDS os/${KOMA_OS}/*.c)
# A file in the system's own folder takes the place of its family's.
file(GLOB own CONFIGURE_DEPENDS os/${KOMA_SYSTEM}/*.c)
foreach(file IN LISTS own)
  cmake_path(GET file FILENAME name)
  list(FILTER os EXCLUDE REGEX "/${name}$")
  list(APPEND os ${file})
endforeach()
if(KOMA_HOSTED)
  file(GLOB shared CONFIGURE_DEPENDS os/*.c)
  koma_module(os SOURCES ${os} ${shared} LIBRARIES
    ${CMAKE_DL_LIBS} Threads::Threads ${KOMA_LINK_FLAGS})
else()
  koma_module(os SOURCES ${os})
endif()
target_include_directories(koma_part_os PRIVATE .)
target_include_directories(koma_part_core PRIVATE .)

if(KOMA_HOSTED)
  add_subdirectory(formats)
endif()
add_subdirectory(app)
