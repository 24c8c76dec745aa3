/* A picture of what a sensor sees, and of whom it finds. */
#pragma once

#include "sense/find/finder.h"

bool sketch_save(const struct reading *reading, const struct people *people, const char *path,
                 struct error *error);
