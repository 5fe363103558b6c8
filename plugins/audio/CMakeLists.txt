koma_builtin(audio SOURCES mixer.c ogg.c plugin.c sounds.c stb_vorbis.c voices.c wav.c
  LIBRARIES deps::stb)
# It is all stb's code, whose warnings our macros would make ours.
set_source_files_properties(stb_vorbis.c PROPERTIES COMPILE_OPTIONS -w)
set_source_files_properties(mixer.c PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
