// Compiler spellings that the other headers use.
#ifndef KOMA_API_H
#define KOMA_API_H

#ifdef _WIN32
#define KOMA_EXPORT __declspec(dllexport)
#else
#define KOMA_EXPORT __attribute__((visibility("default")))
#endif

// The library exports functions and no data, so its users need no import marks.
#ifdef KOMA_BUILDING_LIBRARY
#define KOMA_API KOMA_EXPORT
#else
#define KOMA_API
#endif

#if defined(__clang__)
#define KOMA_PRINTF(text, first) __attribute__((format(printf, text, first)))
#elif defined(__GNUC__)
#define KOMA_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define KOMA_PRINTF(text, first)
#endif

#ifdef __cplusplus
#define KOMA_BEGIN_C extern "C" {
#define KOMA_END_C }
#else
#define KOMA_BEGIN_C
#define KOMA_END_C
#endif

#endif
