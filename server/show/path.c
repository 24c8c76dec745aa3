#include "server/show/path.h"

#include "proto/base/text.h"

#include <stdio.h>
#include <string.h>

typedef bool part_visitor(void *context, const char *name, struct part within);

/* A name is an address, and an image would have to come from the disk. */
bool param_is_controllable(const struct param *param)
{
    return !param->is_fixed && param->type != PARAM_TYPE_IMAGE && strcmp(param->name, "name") != 0;
}

void path_part_from(const char *name, char part[MAX_PATH_PART])
{
    text_copy(part, MAX_PATH_PART, name);
    for (char *at = part; (at = strpbrk(at, " #*,/?[]{}"));)
        *at = '_';
}

static bool list_members(const struct element *parent, const struct child *child, part_visitor *visit,
                         void *context)
{
    struct element *only;
    struct list list = schema_children(parent, child, &only);
    for (size_t i = 0; i < list.count; i++) {
        const struct element *member = list.items[i];
        const struct param *first = member->schema->params;
        const char *name =
            strcmp(first->name, "name") == 0 ? *(const char *const *)param_field(first, member) : NULL;
        char part[MAX_PATH_PART];
        if (name)
            path_part_from(name, part);
        else
            snprintf(part, sizeof part, "%zu", i + 1);
        /* Those that the reader made up have no place in the file. */
        if (member->line > 0 && visit(context, part, (struct part){member, parent}))
            return true;
    }
    return false;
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
    snprintf(plural, sizeof plural, "%ss",
             strcmp(child->schema->name, "body") == 0 ? "bodie" : child->schema->name);
    /* A ragdoll has both a number of balls and a list of them. */
    if (schema_find_param(element->schema, plural))
        snprintf(plural, sizeof plural, "listed-%ss", child->schema->name);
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
    char wanted[MAX_PATH_PART], nearest[MAX_PATH_PART];
    struct suggestion suggestion;
    struct part found;
};

static bool is_wanted(void *context, const char *name, struct part within)
{
    struct search *search = context;
    search->found = within;
    if (strcmp(name, search->wanted) == 0)
        return true;
    size_t distance_before = search->nearest[0] ? search->suggestion.distance : SIZE_MAX;
    suggestion_offer(&search->suggestion, name);
    if (search->suggestion.distance < distance_before)
        text_copy(search->nearest, sizeof search->nearest, name);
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
            return error_set(error, "%.*s has no \"%s\"%s%s", (int)at, address, search.wanted,
                             search.nearest[0] ? "; the nearest is " : "", search.nearest);
        const struct element *root = found->root;
        *found = search.found;
        found->root = root || found->element == &show->element ? root : found->element;
        at += 1 + length;
    }
    return true;
}
