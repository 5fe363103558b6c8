koma_example(jumper jumper.c)
