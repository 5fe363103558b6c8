koma_example(menus menus.c)
