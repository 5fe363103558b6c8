koma_example(hello hello.c)
