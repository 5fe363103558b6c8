# The Ogg files are sines at half scale, from sox and oggenc:
#   long.ogg    sox -n -r 8000 -c 1 -b 16 long.wav synth 11 sine 400 vol 0.5
#   short.ogg   sox -n -r 44100 -c 2 -b 16 short.wav synth 0.25 sine 400 sine 1000 vol 0.5
if(KOMA_HOSTED)
  koma_test(audio_mixing mixing.c)
  koma_test(audio_files files.c)
endif()
