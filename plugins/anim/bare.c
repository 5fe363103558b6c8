// What stands in for load.c on a target with no files.
#include "actors.h"

void koma_anim_files_start(anim_stage *stage) { (void)stage; }
void koma_anim_file_free(anim_stage *stage, anim_set *set) { (void)stage, (void)set; }
