koma_module(collide SOURCES overlap.c slide.c sweep.c)
