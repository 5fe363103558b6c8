koma_example(cutscene cutscene.c)
