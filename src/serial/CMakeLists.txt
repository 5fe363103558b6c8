koma_module(serial SOURCES bytes.c difference.c number.c read.c state.c write.c)
