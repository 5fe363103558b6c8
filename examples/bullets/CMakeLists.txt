koma_example(bullets bullets.c)
