koma_test(loop loop.c)
koma_test(loop_display display.c)
koma_test(loop_controls controls.c)
