/* Notices a shader that hangs the GPU. A thread that is stuck in the driver cannot be freed, so the program
 * starts itself again, under the same process id and with the shader's id in its environment. All this is the
 * process's own, and outlasts any back end. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GUARD_LOOKS_PER_S = 4 };

/* Until this is called, nothing is watched. `argv` must last; without it there is no thread, and the caller
 * does the looking. It is more patient where nobody waits for the pictures. */
void guard_start(char **argv, bool is_awaited);
/* Returns true once it has blamed a shader, and the program must start again. */
bool guard_look(void);

/* A picture is watched between these two. */
void guard_begin(void);
void guard_end(void);
/* The picture has this shader in it. */
void guard_note(uint64_t id);
/* Between these two, nothing but this shader is at work, so that it alone would be blamed. */
void guard_try(uint64_t id);
void guard_pass(void);

/* The device was reset, and it may have been our doing. */
void guard_blame(void);
bool guard_has_hung(uint64_t id);
