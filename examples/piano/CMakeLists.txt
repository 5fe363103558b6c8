koma_example(piano piano.c)
