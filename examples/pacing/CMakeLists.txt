koma_example(pacing pacing.c)
