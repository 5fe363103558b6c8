#ifndef KOMA_TASK_WEB_STACK_H
#define KOMA_TASK_WEB_STACK_H

enum {
    STACK_CALLS = 8 << 10,  // for a waiting task's calls and their locals, beside what it asked for
    STACK_SLACK = 16 << 10, // below the canary
};

#endif
