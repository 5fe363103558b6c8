koma_bench(anim anim.c)
