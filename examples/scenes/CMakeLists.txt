koma_example(scenes scenes.c)
