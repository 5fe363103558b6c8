koma_test(menu menu.c)
