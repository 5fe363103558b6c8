// What the fragments of docs/ui.md take for granted.
typedef struct {
    bool boxes;
    double zoom;
} tuning;
extern tuning *self;
