koma_example(widgets widgets.c)
