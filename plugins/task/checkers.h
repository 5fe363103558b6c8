// What AddressSanitizer and Valgrind must be told about stacks. Without them these do nothing.
#ifndef KOMA_TASK_CHECKERS_H
#define KOMA_TASK_CHECKERS_H

#include <stddef.h>

#if defined(__SANITIZE_ADDRESS__)
#define WITH_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITH_ASAN 1
#endif
#endif

#ifdef WITH_ASAN
#include <sanitizer/asan_interface.h>
#define ASAN_LEAVE(low, size) __sanitizer_start_switch_fiber(NULL, low, size)
#define ASAN_ARRIVE(low, size) __sanitizer_finish_switch_fiber(NULL, low, size)
#define ASAN_FORGET(low, size) __asan_unpoison_memory_region(low, size)
#else
#define WITH_ASAN 0
#define ASAN_LEAVE(low, size) ((void)(low), (void)(size))
#define ASAN_ARRIVE(low, size) ((void)(low), (void)(size))
#define ASAN_FORGET(low, size) ((void)(low), (void)(size))
#endif

#if defined(__linux__) && __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#else
#define RUNNING_ON_VALGRIND 0
#define VALGRIND_STACK_REGISTER(low, top) 0
#define VALGRIND_STACK_DEREGISTER(id) ((void)(id))
#define VALGRIND_MAKE_MEM_DEFINED(low, size) ((void)0)
#endif

#endif
