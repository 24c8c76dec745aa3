#include "server/show/reading.h"

#include "proto/base/bytes.h"
#include "proto/base/text.h"
#include "proto/limits.h"
#include "proto/wire/xml.h"

#include <ctype.h>
#include <string.h>

struct reading {
    struct element *open[MAX_XML_DEPTH]; /* by depth */
    int depth;
    const struct schema *const *layers;
    struct param_store store;
    int fault_line;
    size_t elements;
    struct buffer content; /* of the innermost element, so far */
};

struct extra {
    struct element element;
    struct xml_attribute attribute;
};

static const struct schema EXTRA_SCHEMA = {.size = sizeof(struct extra)};
enum { MAX_EXTRAS = 64 };

static const struct param *content_of(const struct element *element)
{
    for (const struct param *param = element->schema->params; param && param->name; param++)
        if (param->is_content)
            return param;
    return NULL;
}

static struct element *add_child(struct reading *reading, struct element *parent, const struct child *child,
                                 const struct schema *schema, struct error *error)
{
    if (child->max == 1) {
        struct element *only = schema_field(parent, child);
        if (only->line == 0)
            return only;
        error_set(error, "<%s> is given twice; the first is on line %d", schema->name, only->line);
        return NULL;
    }
    struct list *list = schema_field(parent, child);
    if (list->count == child->max) {
        error_set(error, "<%s> is one too many: the limit in a <%s> is %zu", schema->name,
                  parent->schema->name, child->max);
        return NULL;
    }
    return schema_append(list, schema, reading->store.arena);
}

static struct element *open_child(struct reading *reading, struct element *parent, const char *name,
                                  struct error *error)
{
    struct suggestion suggestion = {.wrong = name};
    for (const struct child *child = parent->schema->children; child && child->max; child++) {
        const struct schema *const one_kind[] = {child->schema, NULL};
        const struct schema *const *several = child->kinds ? child->kinds : reading->layers;
        for (const struct schema *const *kinds = child->schema ? one_kind : several; *kinds; kinds++) {
            if (strcmp((*kinds)->name, name) == 0)
                return add_child(reading, parent, child, *kinds, error);
            suggestion_offer(&suggestion, (*kinds)->name);
        }
    }
    for (const struct schema *const *layer = reading->layers; *layer; layer++) {
        if (strcmp((*layer)->name, name) == 0) {
            error_set(error, "<%s> is a layer, and belongs directly in a <scene>", name);
            return NULL;
        }
    }
    for (const struct child *child = reading->open[0]->schema->children; child && child->max; child++) {
        if (child->schema && strcmp(child->schema->name, name) == 0) {
            error_set(error, "<%s> belongs directly in the <show>, not in a <%s>", name,
                      parent->schema->name);
            return NULL;
        }
    }
    if (content_of(parent))
        error_set(error, "<%s> holds only words, but here is <%.80s>; write &lt; for a <",
                  parent->schema->name, name);
    else if (parent->schema->children)
        error_set(error, "<%s> has no element <%.80s>%s", parent->schema->name, name,
                  suggestion_text(&suggestion, "<", ">").text);
    else
        error_set(error, "<%s> holds no elements, but here is <%.80s>; is a \"/>\" missing?",
                  parent->schema->name, name);
    return NULL;
}

static bool parse_attribute(struct param_store store, struct element *element, const struct param *param,
                            const struct xml_attribute *attribute, struct error *error)
{
    struct buffer copy = {0};
    buffer_bytes(&copy, attribute->value, attribute->length);
    while (copy.size > 0 && isspace(copy.data[copy.size - 1]))
        copy.size--;
    const char *text = buffer_text(&copy);
    text += strspn(text, " ");
    bool ok = param_parse(param, text, element, store, error) ||
              error_prefix(error, "<%s %s=\"%.120s\">: ", element->schema->name, param->name, text);
    buffer_free(&copy);
    return ok;
}

static struct list *extras_of(struct element *element)
{
    return (struct list *)((char *)element + element->schema->extras_offset);
}

static bool keep_as_extra(struct element *element, const struct xml_attribute *attribute, struct arena *arena)
{
    if (!element->schema->extras_offset || schema_find_param(element->schema, attribute->name) ||
        extras_of(element)->count == MAX_EXTRAS)
        return false;
    struct extra *extra = (struct extra *)schema_append(extras_of(element), &EXTRA_SCHEMA, arena);
    extra->attribute = (struct xml_attribute){
        .name = arena_text(arena, attribute->name),
        .length = attribute->length,
        .value = memcpy(arena_array(arena, attribute->length + 1, 1), attribute->value, attribute->length)};
    return true;
}

static bool read_attribute(struct param_store store, struct element *element,
                           const struct xml_attribute *attribute, struct error *error)
{
    const struct schema *schema = element->schema;
    struct suggestion suggestion = {.wrong = attribute->name};
    for (const struct param *param = schema->params; param && param->name; param++) {
        if (strcmp(param->name, attribute->name) == 0) {
            schema_mark_given(element, param);
            return parse_attribute(store, element, param, attribute, error);
        }
        suggestion_offer(&suggestion, param->name);
    }
    if (!schema->params || !schema->params->name)
        return error_set(error, "<%s> takes no attributes, but here is \"%.80s\"", schema->name,
                         attribute->name);
    return error_set(error, "<%s> has no attribute \"%.80s\"%s", schema->name, attribute->name,
                     suggestion_text(&suggestion, "\"", "\"").text);
}

bool reading_take_extras(struct element *element, size_t count, struct param_store store,
                         bool ignores_unknown, struct error *error)
{
    const struct param *end = element->schema->params;
    while (end->name)
        end++;
    for (const struct param *param = end - count; param < end; param++)
        param_parse(param, param->fallback, element, store, error);
    for (size_t i = 0; i < extras_of(element)->count; i++) {
        const struct xml_attribute *attribute =
            &((const struct extra *)extras_of(element)->items[i])->attribute;
        if ((!ignores_unknown || schema_find_param(element->schema, attribute->name)) &&
            !read_attribute(store, element, attribute, error))
            return false;
    }
    return true;
}

static bool read_element(struct reading *reading, const struct xml_element *xml, struct error *error)
{
    struct element *element = reading->open[0];
    if (xml->depth > 0)
        element = open_child(reading, reading->open[xml->depth - 1], xml->name, error);
    else if (strcmp(xml->name, element->schema->name) != 0)
        return error_set(error, "the file starts with <%.80s>, not <%s>", xml->name, element->schema->name);
    if (!element)
        return false;
    reading->open[xml->depth] = element;
    reading->depth = xml->depth;
    element->line = xml_line(xml, NULL);
    element->number = reading->elements++;

    for (size_t i = 0; i < xml->attribute_count; i++) {
        if (!keep_as_extra(element, &xml->attributes[i], reading->store.arena) &&
            !read_attribute(reading->store, element, &xml->attributes[i], error)) {
            reading->fault_line = xml_line(xml, &xml->attributes[i]);
            return false;
        }
    }
    for (const struct param *param = element->schema->params; param && param->name; param++)
        if (param->fallback == PARAM_REQUIRED && !xml_find(xml, param->name))
            return error_set(error, "<%s> needs the attribute \"%s\"", xml->name, param->name);
    return true;
}

static bool on_open(void *context, const struct xml_element *xml, struct fault *fault)
{
    struct reading *reading = context;
    if (read_element(reading, xml, &fault->cause))
        return true;
    if (reading->fault_line == 0)
        reading->fault_line = xml_line(xml, NULL);
    return false;
}

static bool on_close(void *context, int depth, struct fault *fault)
{
    struct reading *reading = context;
    struct element *element = reading->open[depth];
    const struct param *param = content_of(element);
    reading->depth = depth - 1;
    if (!param)
        return true;
    char *text = buffer_text(&reading->content);
    text_make_prose(text);
    reading->content.size = 0;
    if (!*text)
        return true;
    if (schema_is_given(element, param->name))
        return error_set(&fault->cause, "<%s> has its %s twice: as an attribute, and between its tags",
                         element->schema->name, param->name);
    schema_mark_given(element, param);
    return param_parse(param, text, element, reading->store, &fault->cause) ||
           error_prefix(&fault->cause, "<%s>: ", element->schema->name);
}

static bool on_text(void *context, const char *text, size_t length, struct fault *fault)
{
    struct reading *reading = context;
    if (content_of(reading->open[reading->depth])) {
        buffer_bytes(&reading->content, text, length);
        return true;
    }
    for (size_t i = 0; i < length; i++) {
        if (isspace((unsigned char)text[i]))
            continue;
        const char *line_end = memchr(text + i, '\n', length - i);
        size_t shown = line_end ? (size_t)(line_end - text) - i : length - i;
        return error_set(&fault->cause, "<%s> holds the stray text \"%.*s\"; a comment goes in <!-- -->",
                         reading->open[reading->depth]->schema->name, shown < 40 ? (int)shown : 40, text + i);
    }
    return true;
}

bool reading_parse(struct element *root, const struct schema *const *layers, const void *xml, size_t size,
                   struct param_store store, int *line, struct error *error)
{
    schema_set_defaults(root, root->schema, store.arena);
    struct reading reading = {.open = {root}, .layers = layers, .store = store};
    struct fault fault;
    bool ok =
        xml_parse(xml, size, &(struct xml_handlers){on_open, on_close, on_text}, &reading, &fault, line);
    buffer_free(&reading.content);
    if (ok)
        return true;
    if (reading.fault_line)
        *line = reading.fault_line;
    *error = fault.cause;
    return false;
}
