koma_builtin(draw SOURCES
  capture.c font.c frame.c pen.c plugin.c quad.c raster.c shape.c span.c text.c texture.c window.c)
