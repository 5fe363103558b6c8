koma_bench(audio main.c)
