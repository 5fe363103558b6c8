# Each folder here is a project of its own, which `koma run GAME --with FOLDER` builds. This builds
# them with the engine too, for the tests and the linters.
if(NOT TARGET koma_shared)
  return()
endif()
foreach(name qoi scanlines storm)
  koma_add_plugin(addon_${name} ${name}/${name}.c)
endforeach()
target_include_directories(addon_storm PRIVATE ../breakout/include)
if(KOMA_INSTALL)
  install(DIRECTORY qoi scanlines storm DESTINATION share/koma/examples/addons PATTERN .koma EXCLUDE)
endif()
