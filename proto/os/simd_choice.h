/* The vector width to use: the widest that the processor has, unless SCOOT_SIMD asks for a narrower one. */
#pragma once

#include "proto/base/simd.h"

/* Exits as wrong usage if the variable names no width. */
enum simd simd_choose(void);
const char *simd_name(enum simd simd);
