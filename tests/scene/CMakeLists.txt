koma_test(scene scene.c)
