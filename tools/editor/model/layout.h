// Carries edits into a JSON file without disturbing the way that its author laid it out.
#ifndef EDITOR_LAYOUT_H
#define EDITOR_LAYOUT_H

#include <koma/file.h>

// `file` is valid JSON, `before` is what koma_json_print makes of it, and `after` is what it makes
// of the edited tree. Returns the file with only what differs between those two rewritten, for
// koma_free, or no bytes when memory runs out.
koma_bytes layout_keep(const koma_allocator *allocator, const char *file, const char *before,
                       const char *after);

#endif
