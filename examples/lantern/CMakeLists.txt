koma_example(lantern lantern.c)
