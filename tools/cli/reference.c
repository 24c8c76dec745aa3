/* `scoot reference`: the show file's elements and attributes as Markdown, from the tables that read them. */
#include "proto/os/options.h"
#include "server/show/path.h"
#include "server/world/layer.h"
#include "tools/cli/commands.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_SCHEMAS = 128 };

#define LAYER_ADDRESS PATH_ROOT "/scenes/SCENE/LAYER"

/* Elements in the order in which they are first met, depth first. */
struct contents {
    struct entry {
        const struct schema *schema;
        char address[MAX_PATH_PART]; /* empty if only the file can set it */
    } entries[MAX_SCHEMAS];
    size_t count;
};

static struct entry entry_within(const struct entry *parent, const struct child *child)
{
    struct entry entry = {child->schema};
    char folder[MAX_PATH_PART];
    path_name_folder(parent->schema, child->schema, folder);
    const char *member = strcmp(child->schema->params->name, "name") == 0 ? "/NAME" : "/NUMBER";
    if (parent->address[0] && !child->schema->is_fixed)
        snprintf(entry.address, sizeof entry.address, "%.80s/%.30s%s", parent->address,
                 child->max == 1 ? child->schema->name : folder, child->max == 1 ? "" : member);
    return entry;
}

static void gather(struct contents *contents, struct entry entry)
{
    for (size_t i = 0; i < contents->count; i++)
        if (contents->entries[i].schema == entry.schema)
            return;
    contents->entries[contents->count++] = entry;
    const struct child *children = entry.schema->children;
    for (const struct child *child = children; child && child->max; child++)
        if (child->schema)
            gather(contents, entry_within(&entry, child));
    for (const struct schema *const *kind = children ? children->kinds : NULL; kind && *kind; kind++)
        gather(contents, (struct entry){*kind});
}

/* An action may have the name of a layer. */
static const char *suffix_of(const struct schema *schema, const char *suffix)
{
    for (const struct schema *const *action = ACTION_SCHEMAS; *action; action++)
        if (schema == *action)
            return suffix;
    return "";
}

static void print_children(const struct schema *schema)
{
    for (const struct child *child = schema->children; child && child->max; child++) {
        fputs(child == schema->children ? " It holds " : ", ", stdout);
        if (child->schema)
            printf("[`<%s>`](#%s)", child->schema->name, child->schema->name);
        else
            fputs(child->kinds ? "actions" : "layers", stdout);
        if (child->max > 1)
            printf(" (up to %zu)", child->max);
        if (!child[1].max)
            putchar('.');
    }
}

static const char *control_of(const struct entry *entry, const struct param *param)
{
    if (!entry->address[0] || !param_is_controllable(param))
        return "file";
    return param_may_be_live(param, entry->schema, strstr(entry->address, LAYER_ADDRESS "/")) ? "live"
                                                                                              : "edit";
}

static void print_element(const struct entry *entry)
{
    const struct schema *schema = entry->schema;
    printf("\n## %s%s\n\n%s", schema->name, suffix_of(schema, " action"), schema->help);
    print_children(schema);
    if (entry->address[0])
        printf("\n\nAddress: `%s`", entry->address);
    puts(schema->params->name
             ? "\n\n| Attribute | Default | Takes | Set by | Meaning |\n|---|---|---|---|---|"
             : "");
    for (const struct param *param = schema->params; param->name; param++) {
        const char *quote = param->fallback && param->fallback != PARAM_REQUIRED ? "`" : "";
        printf("| `%s` | %s%s%s | %s | %s | %s |\n", param->name, quote,
               param->fallback ? param->fallback : "", quote, param_describe(param).text,
               control_of(entry, param), param->help);
    }
}

static void print_show_page(void)
{
    static struct contents contents;
    gather(&contents, (struct entry){&SHOW_SCHEMA, PATH_ROOT});
    for (const struct schema *const *layer = LAYER_SCHEMAS; *layer; layer++)
        gather(&contents, (struct entry){*layer, LAYER_ADDRESS});

    puts("# Show file reference\n\n"
         "`scoot reference` prints this page. [Shows](shows.md) explains how the parts fit together.\n\n"
         "To [control](control.md) an attribute, add a slash and its name to its element's address. Replace "
         "the\n"
         "capitals there with a name, or with a number from 1 for an element that has no name. A layer "
         "without\n"
         "a name goes by its kind, as in `/scoot/scenes/window/tiles/force`.\n\n"
         "| Set by | Means |\n|---|---|\n"
         "| file | Only the show file can set it |\n"
         "| edit | The console or a controller can also change it |\n"
         "| live | It can also have a [live value](control.md#live-values), from a rule, a script or a "
         "controller |\n");
    const struct entry *end = contents.entries + contents.count;
    for (const struct entry *entry = contents.entries; entry < end; entry++)
        printf("[%s](#%s%s)%s\n", entry->schema->name, entry->schema->name,
               suffix_of(entry->schema, "-action"), entry + 1 < end ? " ·" : "");
    for (const struct entry *entry = contents.entries; entry < end; entry++)
        print_element(entry);
}

int command_reference(int argc, char **argv)
{
    bool wants_scripts = false;
    bool wants_annotations = false;
    const struct flag flags[] = {
        {"scripts", NULL, "print the functions that a script has, instead", .on = &wants_scripts},
        {"lua", NULL, "print those as annotations, so that an editor completes them",
         .on = &wants_annotations},
        {0},
    };
    options_parse(&(struct command){"scoot reference",
                                    NULL,
                                    "Prints every element and attribute of the show file, as Markdown.",
                                    {flags}},
                  argc, argv);
    if (wants_annotations)
        reference_print_lua_annotations();
    else if (wants_scripts)
        reference_print_lua_page();
    else
        print_show_page();
    return EXIT_SUCCESS;
}
