#include "server/show/schema.h"

#include "proto/base/bytes.h"
#include "proto/base/random.h"
#include "proto/base/text.h"
#include "server/assets/asset.h"

#include <assert.h>
#include <string.h>

static uint64_t bit_of(const struct element *element, const struct param *param)
{
    assert(param - element->schema->params < 64);
    return UINT64_C(1) << (param - element->schema->params);
}

const struct param *schema_find_param(const struct schema *schema, const char *name)
{
    for (const struct param *param = schema->params; param && param->name; param++)
        if (strcmp(param->name, name) == 0)
            return param;
    return NULL;
}

bool schema_is_given(const struct element *element, const char *name)
{
    return element->given & bit_of(element, schema_find_param(element->schema, name));
}

void schema_mark_given(struct element *element, const struct param *param)
{
    element->given |= bit_of(element, param);
}

void schema_assume(struct element *element, const char *name, const char *value)
{
    struct error error;
    bool ok = schema_is_given(element, name) || param_parse(schema_find_param(element->schema, name), value,
                                                            element, (struct param_store){0}, &error);
    assert(ok);
    (void)ok;
}

void schema_set_defaults(struct element *element, const struct schema *schema, struct arena *arena)
{
    element->schema = schema;
    for (const struct param *param = schema->params; param && param->name; param++) {
        struct error error;
        bool ok = !param->fallback || param->fallback == PARAM_REQUIRED ||
                  param_parse(param, param->fallback, element, (struct param_store){arena}, &error);
        assert(ok);
        (void)ok;
    }
    for (const struct child *child = schema->children; child && child->max; child++)
        if (child->max == 1)
            schema_set_defaults(schema_field(element, child), child->schema, arena);
}

struct element *schema_append(struct list *list, const struct schema *schema, struct arena *arena)
{
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + 4;
        struct element **items = arena_array(arena, list->capacity, sizeof(struct element *));
        for (size_t i = 0; i < list->count; i++)
            items[i] = list->items[i];
        list->items = items;
    }
    struct element *element = arena_array(arena, 1, schema->size);
    schema_set_defaults(element, schema, arena);
    return list->items[list->count++] = element;
}

struct schema *schema_extend(struct element *element, size_t schema_size, const struct param *params,
                             size_t count, struct arena *arena)
{
    size_t total = 0;
    while (element->schema->params[total].name)
        total++;
    struct param *all = memcpy(arena_array(arena, total + count + 1, sizeof *all), element->schema->params,
                               total * sizeof *all);
    for (size_t i = 0; i < count; i++)
        if (params[i].size > 0)
            all[total++] = params[i];
    struct schema *schema = memcpy(arena_array(arena, 1, schema_size), element->schema, schema_size);
    schema->params = all;
    element->schema = schema;
    return schema;
}

struct list schema_children(const struct element *element, const struct child *child, struct element **only)
{
    void *field = schema_field((struct element *)element, child);
    *only = field;
    return child->max == 1 ? (struct list){only, 1, 1} : *(struct list *)field;
}

uint64_t schema_fingerprint(const struct element *element, bool is_whole)
{
    struct buffer text = {0};
    uint64_t hash = hash_bytes(0, element->schema->name, strlen(element->schema->name));
    for (const struct param *param = element->schema->params; param->name; param++) {
        if (!is_whole && !param->rebuilds)
            continue;
        text.size = 0;
        param_format(param, element, &text);
        const struct asset *asset = param->type == PARAM_TYPE_IMAGE
                                        ? *(const struct asset *const *)param_field(param, element)
                                        : NULL;
        hash = hash_bytes(hash ^ (asset ? asset->image.id : 0), text.data, text.size);
    }
    buffer_free(&text);
    for (const struct child *child = element->schema->children; child && child->max; child++) {
        struct element *only;
        struct list list = schema_children(element, child, &only);
        for (size_t i = 0; i < list.count; i++)
            hash = hash_u64(hash, schema_fingerprint(list.items[i], true));
    }
    return hash;
}

static const char *name_of(const struct element *element)
{
    return *(const char *const *)param_field(element->schema->params, element);
}

const struct element *schema_find_named(struct list list, const struct schema *kind, const char *name,
                                        struct error *error)
{
    for (size_t i = 0; i < list.count; i++)
        if (strcmp(name_of(list.items[i]), name) == 0)
            return list.items[i];
    struct suggestion suggestion = {.wrong = name};
    for (size_t i = 0; i < list.count; i++)
        suggestion_offer(&suggestion, name_of(list.items[i]));
    error_set(error, "the show has no %s \"%.120s\"%s", kind->name, name,
              suggestion_text(&suggestion, "\"", "\"").text);
    return NULL;
}

bool schema_check_name(struct list list, const struct element *element, struct error *error)
{
    const struct element *first = schema_find_named(list, element->schema, name_of(element), error);
    return first == element || error_set(error, "the %s on line %d is already named \"%s\"",
                                         element->schema->name, first->line, name_of(element));
}

bool schema_finish(struct element *element, struct show *show, int *line, struct error *error)
{
    for (const struct child *child = element->schema->children; child && child->max; child++) {
        struct element *only;
        struct list list = schema_children(element, child, &only);
        for (size_t i = 0; i < list.count; i++)
            if (!schema_finish(list.items[i], show, line, error))
                return false;
    }
    *line = element->line;
    const struct schema *schema = element->schema;
    return (!schema->finish || schema->finish(element, show, line, error)) &&
           (!schema->settle || schema->settle(element, show, line, error));
}
