koma_test(collide collide.c)
