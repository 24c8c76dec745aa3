/* The show file, read into a checked struct. A show owns all that it points to. It never changes once read,
 * except that the engine lays live values over the one on stage; so any thread may use the text and the
 * assets of one that it holds, and all of a draft. */
#pragma once

#include "proto/stream/frame.h"
#include "server/assets/asset.h"
#include "server/show/equipment.h"
#include "server/show/programme.h"
#include "server/show/reporting.h"
#include "server/show/rule.h"
#include "server/show/screen.h"
#include "server/show/source.h"
#include "server/show/variable.h"

enum { SHOW_VERSION = 1 };

struct show_stage {
    struct element element;
    int width_px, height_px;
};

struct show_listen {
    struct element element;
    struct optional_host address;
    int osc_port, xml_port, stream_port, http_port;
};

struct show_record {
    struct element element;
    const char *folder;
    float size_mb, assets_mb, segment_s;
};

struct show_hook {
    struct element element;
    const char *command;
};

struct show_allow {
    struct element element;
    struct optional_host host;
};

struct show_nodes {
    struct element element;
    int max;
    float merge_px, smoothing_hz, beta_per_px;
};

/* What every layer's settings begin with. */
struct show_layer {
    struct element element;
    const char *name;
    struct rect region;
    struct palette palette;
    enum blend blend;
    float opacity;
    size_t weight;         /* optional: how many layers it counts as, for the batches that it may have */
    bool resets_its_scene; /* it may start any layer there afresh */
    bool may_reset;        /* something can start it afresh, so it keeps how it began */
    size_t object_count;   /* set by the layer's `finish` */
    uint64_t count_origin; /* optional: a hash of what decides that number, where it is dear to work out */
    uint64_t
        made_from;   /* optional: a hash of the assets that it is built from, beside those that rebuild it */
    uint64_t origin; /* a hash of all that the layer is built from */
    uint64_t start;  /* if it may be reset, a hash of all its values, since any may decide how it begins */
};

struct show_scene {
    struct element element;
    const char *name;
    struct color background;
    bool restarts;
    struct list layers;               /* of show_layer, from the back */
    const struct shading *transition; /* the playlist's */
};

struct show {
    struct element element;
    int version;
    int seed;
    struct show_stage stage;
    struct show_listen listen;
    struct show_record record;
    struct show_hook hook;
    struct list allowed; /* of show_allow */
    struct show_nodes nodes;
    struct list sources;          /* of show_source */
    struct list scenes;           /* of show_scene; at least one */
    struct list zones;            /* of show_zone */
    struct list screens;          /* of show_screen */
    struct screen *frame_screens; /* the same, as renderers are told */
    struct list sends;            /* of show_send */
    struct show_playlist playlist;
    struct show_idle idle;
    struct list openings; /* of show_open */
    struct list closings; /* of show_closed */
    struct show_audio audio;
    struct list lights;     /* of show_light */
    struct list projectors; /* of show_projector */
    struct list variables;  /* of show_variable */
    struct list rules;      /* of show_rule */

    struct show_source default_source; /* for senders that no source names */
    struct buffer xml;                 /* as it was read */
    uint64_t meaning;                  /* a hash of its values, however they are spelt */
    struct assets assets;
    const struct image **sounds; /* those among them, for renderers */
    size_t sound_count;
    size_t script_count;
    struct buffer script_triggers;
    bool hears_any_trigger;
    struct arena arena;
    const struct show *before; /* its origin's, while it is being read */
    atomic_int holders;
};

struct show_origin {
    const char *name; /* for errors; NULL for an edit, which has no lines that anybody has seen */
    const void *xml;
    size_t size;
    asset_loader *load;
    void *context;
    const struct assets *inherited;
    const struct show *before; /* optional: one much like it, whose results need not be worked out again */
};

extern const struct schema SHOW_SCHEMA;

/* `layers` lists the kinds of layer that there are, and ends with NULL. The caller holds the show. Returns
 * NULL after a mistake. */
struct show *show_read(const struct show_origin *origin, const struct schema *const *layers,
                       struct error *error);
struct show *show_hold(const struct show *show);
/* Takes NULL. */
void show_release(struct show *show);

/* For a layer's `finish`: settles its region, and records how many objects it has. */
bool show_layer_finish(struct show_layer *layer, const struct show *show, double object_count,
                       struct error *error);

/* Whether it has a picture of all its words. One that an edit has made may not, and then waits for that. */
static inline bool show_is_typeset(const struct show *show)
{
    return !show->assets.lacks_wording;
}

/* The object count of an earlier layer with the same `count_origin`, or 0. */
size_t show_recall_count(const struct show *show, uint64_t count_origin);

/* Whether a host may change the show without a token. */
bool show_allows(const struct show *show, struct host host);
/* In that scene, or with NULL in any. */
bool show_has_layer(const struct show *show, const char *scene, const char *name, struct error *error);
bool show_find_scene(const struct show *show, const char *name, size_t *index, struct error *error);

static inline struct rect show_stage_rect(const struct show *show)
{
    return (struct rect){0, 0, (float)show->stage.width_px, (float)show->stage.height_px};
}

static inline size_t show_layer_weight(const struct show_layer *layer)
{
    return layer->weight ? layer->weight : 1;
}

/* Also before the layer is finished. */
static inline struct rect show_layer_region(const struct show_layer *layer, const struct show *show)
{
    return layer->region.width > 0 ? layer->region : show_stage_rect(show);
}

static inline const struct show_source *show_source_at(const struct show *show, size_t i)
{
    return (const struct show_source *)show->sources.items[i];
}

static inline const struct show_zone *show_zone_at(const struct show *show, size_t i)
{
    return (const struct show_zone *)show->zones.items[i];
}

static inline const struct show_rule *show_rule_at(const struct show *show, size_t i)
{
    return (const struct show_rule *)show->rules.items[i];
}

static inline const struct show_scene *show_scene_at(const struct show *show, size_t i)
{
    return (const struct show_scene *)show->scenes.items[i];
}

static inline const struct show_layer *show_layer_at(const struct show_scene *scene, size_t i)
{
    return (const struct show_layer *)scene->layers.items[i];
}
