#include "server/show/path.h"

#include "proto/base/text.h"

#include <lo/lo.h>
#include <stdio.h>
#include <string.h>

/* Each more makes the matching slower by the length of a name. */
enum { MAX_WILDCARDS_IN_PART = 3 };

typedef bool part_visitor(void *context, const char *name, struct part within);

/* A name is an address, and an image would have to come from the disk. */
bool param_is_controllable(const struct param *param)
{
    return !param->is_fixed && param->type != PARAM_TYPE_IMAGE && strcmp(param->name, "name") != 0;
}

/* What lies within a layer is what it was built from, and a map is read once. */
bool param_may_be_live(const struct param *param, const struct schema *owner, bool is_in_layer)
{
    return !param->rebuilds && !is_in_layer && owner != &MAP_SCHEMA;
}

const char *path_name_of(const struct element *element)
{
    const struct param *first = element->schema->params;
    return strcmp(first->name, "name") == 0 ? *(const char *const *)param_field(first, element) : NULL;
}

/* Returns whether it is the member's name, letter for letter. */
static bool spell_member(struct list list, size_t index, char part[MAX_PATH_PART])
{
    const char *name = path_name_of(list.items[index]);
    if (name)
        text_copy(part, MAX_PATH_PART, name);
    else
        snprintf(part, MAX_PATH_PART, "%zu", index + 1);
    for (char *at = part; (at = strpbrk(at, " #*,/?[]{}"));)
        *at = '_';
    return name && strcmp(part, name) == 0;
}

void path_part_of(struct list list, size_t index, char part[MAX_PATH_PART])
{
    /* Only kinds that take names can clash, and the others come by the hundred. */
    if (spell_member(list, index, part) || strcmp(list.items[index]->schema->params->name, "name") != 0)
        return;
    for (size_t i = 0; i < list.count; i++) {
        char other[MAX_PATH_PART];
        if ((spell_member(list, i, other) || i < index) && strcmp(other, part) == 0) {
            snprintf(part, MAX_PATH_PART, "%.100s~%zu", other, index + 1);
            return;
        }
    }
}

static bool list_members(const struct element *parent, const struct child *child, part_visitor *visit,
                         void *context)
{
    struct element *only;
    struct list list = schema_children(parent, child, &only);
    for (size_t i = 0; i < list.count; i++) {
        char part[MAX_PATH_PART];
        path_part_of(list, i, part);
        /* Those that the reader made up have no place in the file. */
        if (list.items[i]->line > 0 && visit(context, part, (struct part){list.items[i], parent}))
            return true;
    }
    return false;
}

void path_name_folder(const struct schema *parent, const struct schema *kind, char name[MAX_PATH_PART])
{
    snprintf(name, MAX_PATH_PART, "%s%s", kind->plural ? kind->plural : kind->name, kind->plural ? "" : "s");
    /* A ragdoll has both a number of balls and a list of them. */
    if (schema_find_param(parent, name))
        snprintf(name, MAX_PATH_PART, "listed-%ss", kind->name);
}

static bool list_child(const struct element *element, const struct child *child, part_visitor *visit,
                       void *context)
{
    if (!child->schema)
        return list_members(element, child, visit, context);
    if (child->schema->is_fixed)
        return false;
    struct element *only;
    schema_children(element, child, &only);
    if (child->max == 1)
        return visit(context, child->schema->name, (struct part){only, element});
    char plural[MAX_PATH_PART];
    path_name_folder(element->schema, child->schema, plural);
    return visit(context, plural, (struct part){element, .folder = child});
}

bool path_list(struct part part, part_visitor *visit, void *context)
{
    if (part.param || part.folder)
        return part.folder && list_members(part.element, part.folder, visit, context);
    for (const struct param *param = part.element->schema->params; param->name; param++)
        if (param_is_controllable(param) &&
            visit(context, param->name, (struct part){part.element, part.parent, .param = param}))
            return true;
    for (const struct child *child = part.element->schema->children; child && child->max; child++)
        if (list_child(part.element, child, visit, context))
            return true;
    return false;
}

struct search {
    char wanted[MAX_PATH_PART];
    struct suggestion suggestion;
    struct part found;
};

static bool is_wanted(void *context, const char *name, struct part within)
{
    struct search *search = context;
    search->found = within;
    if (strcmp(name, search->wanted) == 0)
        return true;
    suggestion_offer(&search->suggestion, name);
    return false;
}

static bool is_in_file_only(struct part part, const char *name)
{
    if (part.param || part.folder)
        return false;
    if (schema_find_param(part.element->schema, name))
        return true;
    for (const struct child *child = part.element->schema->children; child && child->max; child++)
        if (child->schema && child->schema->is_fixed && strcmp(child->schema->name, name) == 0)
            return true;
    return false;
}

bool path_find(const struct show *show, const char *address, struct part *found, struct error *error)
{
    size_t at = strlen(PATH_ROOT);
    if (strncmp(address, PATH_ROOT, strlen(PATH_ROOT)) != 0 || (address[at] != '/' && address[at] != '\0'))
        return error_set(error, "%.120s does not start with " PATH_ROOT, address);
    *found = (struct part){&show->element};
    while (address[at] == '/' && address[at + 1]) {
        size_t length = strcspn(address + at + 1, "/");
        struct search search = {.suggestion.wrong = search.wanted};
        snprintf(search.wanted, sizeof search.wanted, "%.*s", (int)length, address + at + 1);
        bool is_found = path_list(*found, is_wanted, &search);
        if (!is_found && is_in_file_only(*found, search.wanted))
            return error_set(error, "only the show file has %.*s/%s", (int)at, address, search.wanted);
        if (!is_found)
            return error_set(error, "%.*s has no \"%s\"%s", (int)at, address, search.wanted,
                             suggestion_text(&search.suggestion, "", "").text);
        const struct element *root = found->root;
        *found = search.found;
        found->root = root || found->element == &show->element ? root : found->element;
        at += 1 + length;
    }
    return true;
}

bool path_find_live(const struct show *show, const char *address, struct part *part, struct error *error)
{
    if (!path_find(show, address, part, error))
        return false;
    if (!part->param)
        return error_set(error, "%.120s is a group, not a parameter", address);
    bool is_in_layer = part->parent && part->parent != part->root && part->parent != &show->element;
    return param_may_be_live(part->param, part->element->schema, is_in_layer) ||
           error_set(
               error,
               "%.120s rebuilds something, so it cannot be live; only an edit, without /live, can set it",
               address);
}

void path_complete(const char *address, struct buffer *out)
{
    address += address[0] == '/';
    bool has_root =
        strncmp(address, &(PATH_ROOT "/")[1], strlen(PATH_ROOT)) == 0 || strcmp(address, &PATH_ROOT[1]) == 0;
    buffer_printf(out, "%s/%s", has_root ? "" : PATH_ROOT, address);
}

bool path_is_pattern(const char *address)
{
    return strpbrk(address, "*?[{") != NULL;
}

struct expansion {
    const char *rest; /* of the pattern, from the part in hand */
    struct buffer *address, *found;
};

static bool matches_part(const char *name, const char *pattern, size_t length)
{
    char part[MAX_PATH_PART];
    snprintf(part, sizeof part, "%.*s", (int)length, pattern);
    size_t wildcards = 0;
    for (const char *at = part; *at; at++)
        wildcards += *at == '*' || *at == '{';
    return wildcards <= MAX_WILDCARDS_IN_PART && lo_pattern_match(name, part);
}

static bool expand(void *context, const char *name, struct part within)
{
    const struct expansion *e = context;
    size_t length = strcspn(e->rest, "/");
    size_t size_before = e->address->size;
    if (!matches_part(name, e->rest, length))
        return false;
    buffer_printf(e->address, "/%s", name);
    if (e->rest[length])
        path_list(within, expand, &(struct expansion){e->rest + length + 1, e->address, e->found});
    else if (within.param)
        buffer_bytes(e->found, buffer_text(e->address), e->address->size + 1);
    e->address->size = size_before;
    return false;
}

void path_expand(const struct show *show, const char *root, const char *pattern, struct buffer *found)
{
    struct buffer address = {0};
    buffer_printf(&address, "%s", root);
    path_list((struct part){&show->element}, expand,
              &(struct expansion){pattern + strlen(root) + 1, &address, found});
    buffer_free(&address);
}
