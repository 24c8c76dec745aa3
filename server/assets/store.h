/* A folder of assets, each in a file named by its hash, so that it is stored once however often it is needed.
 * What needs them has a list: for each, its `u64` id and its name, ending in a zero.
 * Every call but store_write_list() may wait on the disk. */
#pragma once

#include "server/assets/asset.h"

/* Its name within the folder of whatever has one. */
#define STORE_FOLDER "assets"

/* 0 if it is not there. */
uint64_t store_size(const char *folder, uint64_t id);
/* Does nothing if it is there already: by its size, or if `is_thorough` and it is no film, by every byte. */
bool store_put(const char *folder, const struct asset *asset, bool is_thorough, struct error *error);
/* Calls `keeps` for each asset there, and removes those for which that is false. */
void store_sift(const char *folder, bool (*keeps)(void *context, uint64_t id), void *context);

void store_write_list(const struct assets *assets, struct buffer *out);
/* Adds those on a list to a set. One that is missing or damaged is added as a blank, and makes this fail. */
bool store_load(const char *folder, struct reader list, struct assets *assets, struct error *error);
