/* All that a script can reach, out to bytes and back. It is data alone: a function is saved as its number in
 * the source and its upvalues, so no bytes can bring code of their own. */
#pragma once

#include "proto/base/bytes.h"
#include "server/world/script/sandbox.h"

void freezer_save(struct sandbox *box, struct buffer *out);
/* Into a sandbox that has just been opened on the same sources. Returns false if the bytes are damaged. */
bool freezer_load(struct sandbox *box, struct reader in);

/* The name of a variable that holds a coroutine, such as "actors[2].brain"; or nothing. */
struct error freezer_find_coroutine(struct sandbox *box);
