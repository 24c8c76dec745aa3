/* `scoot reference`: the show file's elements and attributes as Markdown, from the tables that read them. */
#include "proto/os/options.h"
#include "server/world/layer.h"
#include "tools/cli/commands.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SCHEMAS = 128 };

/* Elements in the order in which they are first met, depth first. */
struct contents {
    const struct schema *schemas[MAX_SCHEMAS];
    size_t count;
};

static void gather(struct contents *contents, const struct schema *schema)
{
    for (size_t i = 0; i < contents->count; i++)
        if (contents->schemas[i] == schema)
            return;
    contents->schemas[contents->count++] = schema;
    for (const struct child *child = schema->children; child && child->max; child++)
        if (child->schema)
            gather(contents, child->schema);
    for (const struct schema *const *kind = schema->children ? schema->children->kinds : NULL; kind && *kind;
         kind++)
        gather(contents, *kind);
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

static void print_element(const struct schema *schema)
{
    printf("\n## %s%s\n\n%s", schema->name, suffix_of(schema, " action"), schema->help);
    print_children(schema);
    puts(schema->params->name ? "\n\n| Attribute | Default | Takes | Meaning |\n|---|---|---|---|" : "");
    for (const struct param *param = schema->params; param->name; param++) {
        const char *quote = param->fallback && param->fallback != PARAM_REQUIRED ? "`" : "";
        printf("| `%s` | %s%s%s | %s | %s |\n", param->name, quote, param->fallback ? param->fallback : "",
               quote, param_describe(param).text, param->help);
    }
}

static void print_show_page(void)
{
    struct contents contents = {0};
    gather(&contents, &SHOW_SCHEMA);
    for (const struct schema *const *layer = LAYER_SCHEMAS; *layer; layer++)
        gather(&contents, *layer);

    puts("# Show file reference\n\n`scoot reference` prints this page. [Shows](shows.md) explains how the "
         "parts fit together.\n");
    for (size_t i = 0; i < contents.count; i++)
        printf("[%s](#%s%s)%s\n", contents.schemas[i]->name, contents.schemas[i]->name,
               suffix_of(contents.schemas[i], "-action"), i + 1 < contents.count ? " ·" : "");
    for (size_t i = 0; i < contents.count; i++)
        print_element(contents.schemas[i]);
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
