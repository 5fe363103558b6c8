koma_example(garden garden.c)
