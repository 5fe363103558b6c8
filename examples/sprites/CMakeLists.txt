koma_example(sprites sprites.c)
