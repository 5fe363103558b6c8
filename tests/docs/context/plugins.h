// What the fragments of docs/plugins.md take for granted.
extern int door, item;
extern void *state;
void on_door(koma_engine *k, void *user, void *arg);
int usual_price(koma_engine *k, int item);
