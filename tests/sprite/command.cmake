# Runs `koma sprite` as a user does, with an add-on's importer to make the first pictures.
set(work ${CMAKE_CURRENT_BINARY_DIR}/command)
file(REMOVE_RECURSE ${work})

function(sprite status pattern)
  execute_process(COMMAND ${KOMA} sprite ${ARGN} WORKING_DIRECTORY ${work}
    RESULT_VARIABLE result OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(NOT result EQUAL status OR NOT output MATCHES "${pattern}")
    message(FATAL_ERROR "koma sprite ${ARGN} gave ${result}:\n${output}")
  endif()
  set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_json value)
  string(JSON found GET "${output}" ${ARGN})
  string(REGEX REPLACE "[ \t\n]" "" found "${found}")
  if(NOT found STREQUAL value)
    message(FATAL_ERROR "${ARGN} is ${found}, not ${value}")
  endif()
endfunction()

file(WRITE ${work}/two.GREY "AB")
sprite(1 "two.GREY: byte 0: not an Aseprite file" info two.GREY)
sprite(0 "1 +2x2 +66 ms" info two.GREY --with ${IMPORTER})
sprite(0 "^$" export two.GREY --with ${IMPORTER} --out "new folder/駒")
file(GLOB written RELATIVE "${work}/new folder/駒" "${work}/new folder/駒/*")
if(NOT written STREQUAL "0.png;1.png")
  message(FATAL_ERROR "export wrote ${written}")
endif()
sprite(0 "frames: 2\n +0 +1x2" info "new folder/駒/1.png" --grid 1x2)
sprite(1 "would replace its own source" export "new folder/駒/1.png" --grid 1x2 --out "new folder/駒")

file(WRITE ${work}/sheet.json [[{"grid": {"w": 1, "h": 1, "duration": 80}, "meta": {
  "image": "new folder/駒/0.png",
  "frameTags": [{"name": "a\"b", "from": 1, "to": 3, "direction": "pingpong"}]}}]])
sprite(0 "" info sheet.json --json)
expect_json(80 frames 3 ms)
expect_json("a\"b" clips 0 name)
expect_json("[1,2,3,2]" clips 0 frames)

sprite(1 "missing.ase" info missing.ase)
sprite(2 "--out DIR" export sheet.json)
sprite(2 "--grid takes" info sheet.json --grid 16)
sprite(2 "Usage" show sheet.json)
