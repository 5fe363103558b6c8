koma_example(walker walker.c)
