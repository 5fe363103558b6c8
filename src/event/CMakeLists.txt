koma_module(event SOURCES event.c names.c)
