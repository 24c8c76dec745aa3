/* The functions that a script has, from the table that makes them: as a page, and as annotations for editors.
 */
#include "proto/stream/event.h"
#include "server/world/script/api.h"
#include "tools/cli/commands.h"

#include <stdio.h>
#include <string.h>

struct word {
    const char *text;
    int length, name_length; /* the name is what comes before a colon */
};

static struct word next_word(const char **rest)
{
    struct word word = {*rest, (int)strcspn(*rest, " "), (int)strcspn(*rest, ": ")};
    *rest += word.length + ((*rest)[word.length] == ' ');
    return word;
}

static bool is_variable(const struct api_entry *entry)
{
    return entry->signature[0] == '=';
}

static void print_call(const struct api_entry *entry, bool marks_optional)
{
    printf("%s(", entry->name);
    for (const char *rest = entry->signature; *rest && *rest != '>';) {
        struct word word = next_word(&rest);
        bool drops_mark = !marks_optional && word.text[word.name_length - 1] == '?';
        printf("%s%.*s", word.text == entry->signature ? "" : ", ", word.name_length - drops_mark, word.text);
    }
    putchar(')');
}

static void print_row(const struct api_entry *entry)
{
    fputs("| `", stdout);
    if (is_variable(entry))
        fputs(entry->name, stdout);
    else
        print_call(entry, true);
    printf("` | %s |\n", entry->help);
}

void reference_print_lua_page(void)
{
    puts("# Script reference\n\n`scoot reference --scripts` prints this page. [Scripts](scripts.md) is the "
         "tutorial.\n"
         "An argument with a `?` may be left out, and its default is in brackets.");
    for (int is_class = 0; is_class < 2; is_class++) {
        for (const struct api_section *section = is_class ? API_CLASSES : API; section->title; section++) {
            printf("\n## %s%s\n\n| | |\n|---|---|\n", is_class ? "The fields of a " : "", section->title);
            for (const struct api_entry *entry = section->entries; entry->name; entry++)
                print_row(entry);
        }
    }
}

static void print_annotation(const struct api_entry *entry)
{
    printf("\n---%s\n", entry->help);
    if (is_variable(entry)) {
        printf("---@type %s\n%s = nil\n", entry->signature + 1, entry->name);
        return;
    }
    for (const char *rest = entry->signature; *rest;) {
        struct word word = next_word(&rest);
        int mark = *word.text == '>';
        if (word.name_length < word.length)
            printf("---@param %.*s %.*s\n", word.name_length, word.text, word.length - word.name_length - 1,
                   word.text + word.name_length + 1);
        else
            printf("---@return %.*s\n", word.length - mark, word.text + mark);
    }
    fputs("function ", stdout);
    print_call(entry, false);
    puts(" end");
}

void reference_print_lua_annotations(void)
{
    puts("---@meta\n-- Scoot's functions, for the Lua language server. `scoot reference --lua` prints this "
         "file.\n");
    fputs("---@alias Handle table\n---@alias Easing "
          "\"smooth\"|\"in\"|\"out\"|\"back\"|\"elastic\"\n---@alias Event ",
          stdout);
    for (enum event_kind kind = 0; kind < EVENT_EVERY; kind++)
        if (kind != EVENT_COUNT)
            printf("%s\"%s\"", kind ? "|" : "", event_name(kind));
    putchar('\n');
    for (const struct api_section *class = API_CLASSES; class->title; class ++) {
        printf("\n---@class %s\n", class->title);
        for (const struct api_entry *field = class->entries; field->name; field++)
            printf("---@field %s %s %s\n", field->name, field->signature + 1, field->help);
    }
    for (const struct api_section *section = API; section->title; section++)
        for (const struct api_entry *entry = section->entries; entry->name; entry++)
            print_annotation(entry);
}
