koma_example(fonts fonts.c)
