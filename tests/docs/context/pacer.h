// What the fragments of docs/pacer.md take for granted.
extern koma_pacer pacer;
extern koma_schedule schedule;
extern bool running;
void update(void);
void draw(void);
void show(double fps);
int64_t milliseconds_since_reset(void);
#define __WFI() ((void)0)
