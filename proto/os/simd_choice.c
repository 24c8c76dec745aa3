#include "proto/os/simd_choice.h"

#include "proto/os/options.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char *simd_name(enum simd simd)
{
#ifdef __x86_64__
    static const char *const names[SIMD_COUNT] = {"scalar", "sse2", "avx2", "avx512"};
#else
    static const char *const names[SIMD_COUNT] = {"scalar", "neon"};
#endif
    return names[simd];
}

enum simd simd_choose(void)
{
    const char *wanted = getenv("SCOOT_SIMD");
    enum simd widest = simd_widest();
    if (!wanted || !*wanted || strcmp(wanted, "auto") == 0)
        return widest;
    for (enum simd simd = SIMD_SCALAR; simd <= widest; simd++)
        if (strcmp(wanted, simd_name(simd)) == 0)
            return simd;
    options_refuse(program_invocation_short_name,
                   "SCOOT_SIMD is \"%s\"; this processor goes from scalar to %s", wanted, simd_name(widest));
}
