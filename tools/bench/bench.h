/* What the parts of scoot-bench share. Contenders take turns in short rounds, and are compared by the medians
 * of their processor time, so that a busy machine slows them alike. */
#pragma once

#include "server/engine/inside.h"
#include "server/world/crowd.h"

struct contender {
    void (*run)(void *context); /* one round */
    void *context;
    double median_ns;
};

/* `prepare`, if there is one, runs untimed before each round. */
void race(struct contender *contenders, size_t count, int rounds, void (*prepare)(void *context),
          void *context);
int64_t processor_ns(void);
/* Sorts them. */
double percentile(double *values, size_t count, double share);

enum bound { AT_LEAST, AT_MOST, NO_TARGET };
void report(const char *work, double figure, const char *unit, enum bound bound, double target);
/* Ends the program if a baseline has not done the same work. */
void must_agree(bool agrees, const char *work);

/* The real engine, among people who wander over its stage. It must not move. */
struct stage {
    struct engine *engine;
    struct crowd crowd;
    struct walker walkers[MAX_NODES];
    struct visitors visitors;
};

__attribute__((format(printf, 3, 4))) void stage_open(struct stage *stage, size_t people,
                                                      const char *layer_format, ...);
/* What any file that it names holds. */
extern const char *stage_file;
void stage_close(struct stage *stage);
/* These two take the stage. */
void stage_move_people(void *context);
void stage_step(void *context);
/* The time of a step of `other`, over that of `stage`. */
double stage_compare(struct stage *stage, struct stage *other, int settling_ticks, int rounds);
/* Steps it for so many ticks, and returns the mean size of a frame but the first. *first has what that took,
 * with its images and its sheet. */
double stage_bytes_a_frame(struct stage *stage, int ticks, double *first);
const struct points *stage_objects(const struct stage *stage);

/* The classic constants, at which the baselines work too. */
#define CLASSIC "force='125' range='120'"
#define TILES "<tiles columns='%d' rows='%d' spring='20' damping='4' " CLASSIC "/>"

void bench_step(void);
void bench_nature(void);
void bench_bodies(void);
void bench_script(void);
void bench_stream(void);
void bench_intake(void);
void bench_live(void);
void bench_draw(void);
/* The whole path of another scoot-render for it to race, or NULL. */
extern const char *rival_renderer;
