#include "server/world/script/program.h"

#include "proto/base/random.h"
#include "proto/base/text.h"
#include "server/assets/wording.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_SOURCE_BYTES = 1 << 20 };

static bool add_source(struct program *program, const char *path, struct show *show, struct error *error)
{
    for (size_t i = 0; i < program->source_count; i++)
        if (strcmp(program->sources[i].name, path) == 0)
            return true;
    const struct asset *asset = assets_get(&show->assets, path, USE_AS_IT_IS, error);
    if (!asset)
        return false;
    const struct image *file = &asset->image;
    if (file->encoding != IMAGE_OTHER ||
        (file->size > 0 && memchr(file->data, 0, file->size) && !text_is_utf16(file->data, file->size)))
        return error_set(error, "%s is not text, and so is no script", path);
    if (file->size > MAX_SOURCE_BYTES || program->source_count == MAX_SCRIPT_SOURCES)
        return error_set(error, "%s: a script has at most %d files, of 1 MiB each", path, MAX_SCRIPT_SOURCES);
    program->sources[program->source_count++] = (struct script_source){
        arena_text(&show->arena, path), text_from_file(file->data, file->size, &show->arena)};
    program->hash = hash_u64(program->hash, file->id);
    return true;
}

/* One that is missing is an error only when it is run, since a script may try for it. The prelude spells its
 * path alike. */
static bool add_module(struct program *program, char *name, struct show *show, struct error *error)
{
    static const char *const endings[] = {".lua", "/init.lua"};
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    name[strlen(name) - (text_has_ending(name, ".lua") ? strlen(".lua") : 0)] = '\0';
    for (char *dot = name; (dot = strchr(dot, '.'));)
        *dot = '/';
    for (size_t i = 0; i < COUNT_OF(endings) && name[0] != '/'; i++) {
        struct error path;
        error_set(&path, "%s%s", name, endings[i]);
        if (assets_get(&show->assets, path.text, USE_AS_IT_IS, &(struct error){""}))
            return add_source(program, path.text, show, error);
    }
    return true;
}

size_t program_find_file(const struct program *program, const char *name)
{
    for (size_t i = 0; i < program->file_count; i++)
        if (strcmp(asset_label(program->files[i]->name), name) == 0)
            return i + 1;
    return 0;
}

static bool add_file(struct program *program, const char *name, struct show *show, struct error *error)
{
    bool is_font = wording_names_file(name);
    const struct asset *asset =
        assets_get(&show->assets, name, is_font ? USE_AS_IT_IS : USE_AS_PICTURE, error);
    struct pictures_named named = assets_unfold(&show->assets, asset, &show->arena);
    for (size_t i = 0; i < named.count; i++) {
        if (program_find_file(program, asset_label(named.items[i]->name)))
            continue;
        if (program->file_count == MAX_SCRIPT_FILES)
            return error_set(error, "a script has at most %d pictures, sounds and fonts", MAX_SCRIPT_FILES);
        program->files[program->file_count++] = named.items[i];
        program->hash = hash_bytes(program->hash, named.items[i]->name, strlen(named.items[i]->name));
    }
    return asset != NULL;
}

/* At the end of [[...]] or [==[...]==], or NULL if none opens there. */
static const char *skip_long_brackets(const char *at)
{
    size_t level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[1 + level] != '[')
        return NULL;
    while (*at && !(at[0] == ']' && strspn(at + 1, "=") == level && at[1 + level] == ']'))
        at++;
    return at;
}

static const char *skip_quotes(const char *at)
{
    char quote = *at++;
    while (*at && *at != quote)
        at += 1 + (*at == '\\' && at[1]);
    return at + (*at != '\0');
}

/* `verb` is the word before it. Only a file that is plainly asked for has to be there. */
static bool take_quoted(struct program *program, const char *verb, char *text, bool is_whole,
                        struct show *show, struct error *error)
{
    bool is_asked_for =
        is_whole && (strcmp(verb, "sprite") == 0 || strcmp(verb, "sound") == 0 || strcmp(verb, "font") == 0);
    /* Names that begin so are our own, for what is no file. */
    if (iscntrl((unsigned char)*text))
        return true;
    if (strcmp(verb, "require") == 0)
        return add_module(program, text, show, error);
    if (strrchr(text, '.') != text && !strpbrk(text, "%\\") &&
        (asset_name_is_picture(text) || asset_name_is_film(text) || wording_names_file(text)))
        return add_file(program, text, show, error) || !is_asked_for;
    return true;
}

static int line_of(const char *text, const char *at)
{
    int line = 1;
    for (; text < at; text++)
        line += *text == '\n';
    return line;
}

static bool scan(struct program *program, struct script_source source, struct show *show, struct error *error)
{
    char word[16] = "";
    for (const char *at = source.text, *end; *at; at = end) {
        bool is_comment = strncmp(at, "--", 2) == 0;
        if ((end = skip_long_brackets(at + (is_comment ? 2 : 0))) || is_comment) {
            end = end ? end : at + strcspn(at, "\n");
        } else if (*at == '"' || *at == '\'') {
            char text[256];
            end = skip_quotes(at);
            snprintf(text, sizeof text, "%.*s",
                     (int)smaller((size_t)(end - at - (end - at > 1)) - 1, sizeof text), at + 1);
            if (!take_quoted(program, word, text, end[strspn(end, " ")] != '.', show, error))
                return error_prefix(error, "%s:%d: ", source.name, line_of(source.text, at));
            word[0] = '\0';
        } else {
            for (end = at; isalnum((unsigned char)*end) || *end == '_';)
                end++;
            if (end > at || !strchr(" \t\n(,", *at))
                snprintf(word, sizeof word, "%.*s", (int)smaller((size_t)(end - at), sizeof word), at);
            program->may_reset |= strcmp(word, "reset") == 0;
            end += end == at;
        }
    }
    return true;
}

bool program_read(struct program *program, const char *path, struct show *show, struct error *error)
{
    bool ok = add_source(program, path, show, error);
    for (size_t i = 0; i < program->source_count && ok; i++)
        ok = scan(program, program->sources[i], show, error);
    return ok;
}
