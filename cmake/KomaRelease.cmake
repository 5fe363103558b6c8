# For `koma pack`: puts PROGRAM into the folder RELEASE, with the libraries that it needs, and the
# licences of those and of the files listed in BORROWED.
cmake_minimum_required(VERSION 3.21)

# What belongs to the player's machine: it must match their kernel, drivers and servers.
set(system_libraries
  "^ld-linux" "^lib(c|m|z|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so"
  "^libX(11|11-xcb|ext|fixes|render|randr|i|cursor)\\.so"
  "^lib(xcb.*|wayland-.*|xkbcommon|drm|gbm|E?GL.*|OpenGL|vulkan)\\.so"
  "^lib(asound|pulse.*|pipewire.*|jack|dbus-1|udev|systemd)\\.so"
  "^api-ms-" "^ext-ms-")
# An engine that was built for another system has all its libraries inside it.
if(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake")
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PROGRAM}" RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES ${system_libraries}
    POST_EXCLUDE_REGEXES "[Ss]ystem32" "^/System/" "^/usr/lib/.*\\.dylib$")
endif()

file(COPY "${PROGRAM}" DESTINATION "${RELEASE}")
set(library_folder "${RELEASE}/lib")
if(CMAKE_HOST_WIN32)
  set(library_folder "${RELEASE}")
endif()
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  file(MAKE_DIRECTORY "${library_folder}")
  file(COPY_FILE "${library}" "${library_folder}/${name}")
endforeach()

# Asks whichever package manager this is who installed `file`.
function(find_package_of out file)
  file(REAL_PATH "${file}" real)
  string(REGEX REPLACE "^/usr/lib/" "/lib/" unmerged "${real}")
  foreach(query "dpkg-query;-S;${real}" "dpkg-query;-S;${unmerged}" "rpm;-qf;--qf;%{NAME};${real}"
      "pacman;-Qqo;${real}")
    execute_process(COMMAND ${query} OUTPUT_VARIABLE answer RESULT_VARIABLE failed ERROR_QUIET)
    if(NOT failed AND answer MATCHES "^[^:\n ]+")
      set(${out} ${CMAKE_MATCH_0} PARENT_SCOPE)
      return()
    endif()
  endforeach()
  set(${out} "" PARENT_SCOPE)
endfunction()

file(COPY "${CMAKE_CURRENT_LIST_DIR}/../../../share/koma/licenses" DESTINATION "${RELEASE}")
foreach(file IN ITEMS ${libraries} ${BORROWED})
  find_package_of(package "${file}")
  file(GLOB texts /usr/share/doc/${package}/copyright /usr/share/licenses/${package}/*)
  if(NOT package OR NOT texts)
    message("koma: warning: found no licence for ${file}; add it to licenses/ before you release")
    continue()
  endif()
  foreach(text IN LISTS texts)
    file(READ "${text}" words)
    file(APPEND "${RELEASE}/licenses/${package}.txt" "${words}")
  endforeach()
endforeach()
