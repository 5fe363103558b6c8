// Every built-in plugin. A released game's main.c has a shorter list.
#include "builtin_list.h"
