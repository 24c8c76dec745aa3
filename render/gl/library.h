/* The artist's shaders, compiled. For each file it keeps the last that was good, to stand in for one that is
 * not. */
#pragma once

#include "render/backend.h"
#include "render/gl/device.h"

struct compiled {
    uint64_t id;
    struct shader shader; /* in `bytes` */
    struct buffer bytes;
    GLuint program;       /* 0 if it has a mistake */
    struct error mistake; /* with its file and line */
    struct compiled *next;
};

/* A zeroed one is empty. The newest is first. */
struct library {
    struct compiled *first;
};

/* It is compiled now, if it has not been. NULL if the asset is no shader. */
const struct compiled *library_get(struct library *library, const struct device *device,
                                   const struct image *asset);
/* NULL if it is not here. */
const struct compiled *library_find(const struct library *library, uint64_t id);
/* That one if it can run, or else the last good one of its name, or NULL. */
const struct compiled *library_runnable(const struct library *library, const struct compiled *wanted);

/* Compiles what is new in the stock, forgets what can be of no more use, and remarks on what cannot run. */
void library_follow(struct library *library, const struct device *device, const struct stock *stock,
                    struct remarks *remarks);
void library_free(struct library *library);
