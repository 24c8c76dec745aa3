#include "server/driver/show_file.h"

#include "proto/base/embedded.h"
#include "proto/os/file.h"
#include "server/assets/files.h"
#include "server/driver/spare.h"
#include "server/world/layer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Its text, and then the files that it names. */
extern const struct embedded_file BUILT_IN_SHOW[];

enum { OLDER_SETS_KEPT = 9 };

static const char UNSAVED_SUFFIX[] = ".unsaved";
static const char *const COPY_SUFFIXES[] = {LAST_GOOD_SUFFIX, BACKUP_SUFFIX};

static const struct asset *load_built_in(void *context, struct assets *assets, const char *name,
                                         enum asset_use use, struct error *error)
{
    const struct embedded_file *file = BUILT_IN_SHOW;
    while (file->name && strcmp(file->name, name) != 0)
        file++;
    if (!file->name)
        return files_load(context, assets, name, use, error);
    struct buffer bytes = {0};
    buffer_bytes(&bytes, file->data, file->size);
    return assets_add(assets, name, &bytes, error);
}

static struct show *read_with_files(const char *path, const void *xml, size_t size,
                                    const struct assets *inherited, struct error *error)
{
    struct show_files files = {path};
    struct show *show = show_read(&(struct show_origin){path ? path : "the built-in show", xml, size,
                                                        path ? files_load : load_built_in, &files, inherited},
                                  LAYER_SCHEMAS, error);
    buffer_free(&files.watched);
    return show;
}

static struct show *load(const char *file, const char *path, const struct assets *inherited,
                         struct error *error)
{
    struct buffer xml = {0};
    struct show *show = file_read(file, MAX_SHOW_BYTES, &xml, error)
                            ? read_with_files(path, xml.data, xml.size, inherited, error)
                            : NULL;
    buffer_free(&xml);
    return show;
}

struct show *show_file_load(const char *path, struct error *error)
{
    return path ? load(path, path, NULL, error)
                : read_with_files(NULL, BUILT_IN_SHOW->data, BUILT_IN_SHOW->size, NULL, error);
}

struct show *show_file_reload(const char *path, const struct show *before, struct error *error)
{
    return load(path, path, &before->assets, error);
}

struct buffer show_file_sibling(const char *path, const char *suffix)
{
    char *target = realpath(path, NULL);
    struct buffer name = {0};
    buffer_printf(&name, "%s%s", target ? target : path, suffix);
    free(target);
    return name;
}

bool show_file_write(const char *path, const char *suffix, const struct buffer *xml, struct error *error)
{
    struct buffer name = show_file_sibling(path, suffix);
    struct stat status;
    unsigned mode = stat(path, &status) == 0 ? status.st_mode & 0777 : file_private_mode(buffer_text(&name));
    bool ok = file_replace(buffer_text(&name), xml->data, xml->size, mode, error);
    buffer_free(&name);
    return ok;
}

/* What was put aside before moves up a number. */
static bool put_aside_at(const char *path, const struct buffer *xml, struct error *place)
{
    struct buffer newest = show_file_sibling(path, UNSAVED_SUFFIX);
    bool is_taken = access(buffer_text(&newest), F_OK) == 0;
    for (int age = OLDER_SETS_KEPT; age > 0 && is_taken; age--) {
        struct buffer from = {0};
        struct buffer to = {0};
        buffer_printf(&from, age > 1 ? "%s.%d" : "%s", buffer_text(&newest), age - 1);
        buffer_printf(&to, "%s.%d", buffer_text(&newest), age);
        rename(buffer_text(&from), buffer_text(&to));
        buffer_free(&from);
        buffer_free(&to);
    }
    bool ok = show_file_write(path, UNSAVED_SUFFIX, xml, place);
    if (ok)
        error_set(place, "were put aside in %s", buffer_text(&newest));
    buffer_free(&newest);
    return ok;
}

bool show_file_put_aside(const char *path, const struct buffer *xml, struct error *outcome)
{
    struct buffer elsewhere = spare_path(path, "show.xml");
    bool ok = (path && put_aside_at(path, xml, outcome)) ||
              (spare_make_folder(path, outcome) && put_aside_at(buffer_text(&elsewhere), xml, outcome)) ||
              error_prefix(outcome, "are lost: ");
    buffer_free(&elsewhere);
    return ok;
}

bool show_file_has_run(const char *path)
{
    bool has_run = spare_exists(path);
    for (size_t i = 0; i < COUNT_OF(COPY_SUFFIXES); i++) {
        struct buffer name = show_file_sibling(path, COPY_SUFFIXES[i]);
        has_run |= access(buffer_text(&name), F_OK) == 0;
        buffer_free(&name);
    }
    return has_run;
}

struct show *show_file_load_or_last_good(const char *path, struct error *error)
{
    *error = (struct error){""};
    struct show *show = show_file_load(path, error);
    if (!show && path)
        show = spare_load(path);
    /* The folder may have come from another machine, or another user. */
    for (size_t i = 0; i < COUNT_OF(COPY_SUFFIXES) && !show && path; i++) {
        struct buffer name = show_file_sibling(path, COPY_SUFFIXES[i]);
        struct error ignored;
        show = load(buffer_text(&name), path, NULL, &ignored);
        buffer_free(&name);
    }
    return show;
}

uint64_t show_file_stamp(const char *path)
{
    struct buffer name = show_file_sibling(path, LAST_GOOD_SUFFIX);
    uint64_t stamp = file_stamp(file_stamp(0, path), buffer_text(&name));
    buffer_free(&name);
    return stamp;
}
