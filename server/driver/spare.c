#include "server/driver/spare.h"

#include "proto/os/file.h"
#include "proto/stream/envelope.h"
#include "server/assets/store.h"
#include "server/world/layer.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* The file holds `u32` this version, `u32` the length of the list of assets, that list, and the show's text.
 */
enum { SPARE_VERSION = 1, MAX_SPARE_BYTES = 4 * MAX_SHOW_BYTES, MAX_SPARES = 32 };

static const char SPARE_FILE[] = "last-good";

void spare_name(const char *show_path, struct buffer *out)
{
    struct buffer file = show_path ? path_absolute(show_path) : (struct buffer){0};
    buffer_printf(out, show_path ? "%016" PRIx64 : "built-in", hash_bytes(0, file.data, file.size));
    buffer_free(&file);
}

struct buffer spare_path(const char *show_path, const char *name)
{
    struct buffer path = state_path("shows/");
    spare_name(show_path, &path);
    buffer_printf(&path, "%s%s", name[0] ? "/" : "", name);
    return path;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

static void forget_the_oldest(void)
{
    struct buffer all = state_path("shows");
    struct buffer oldest = {0};
    time_t oldest_s = 0;
    int count = 0;
    DIR *listing = opendir(buffer_text(&all));
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        struct stat status;
        if (entry->d_name[0] == '.' || fstatat(dirfd(listing), entry->d_name, &status, 0) != 0)
            continue;
        if (count++ == 0 || status.st_mtime < oldest_s) {
            buffer_free(&oldest);
            oldest = path_in(buffer_text(&all), entry->d_name);
            oldest_s = status.st_mtime;
        }
    }
    if (count >= MAX_SPARES)
        nftw(buffer_text(&oldest), remove_one, 4, FTW_DEPTH | FTW_PHYS);
    if (listing)
        closedir(listing);
    buffer_free(&all);
    buffer_free(&oldest);
}

bool spare_make_folder(const char *show_path, struct error *error)
{
    struct buffer all = state_path("shows");
    struct buffer folder = spare_path(show_path, "");
    /* Its date says when the show last ran. */
    bool exists = utimensat(AT_FDCWD, buffer_text(&folder), NULL, 0) == 0;
    if (!exists)
        forget_the_oldest();
    bool ok = exists || (folder_make_private(buffer_text(&all), error) &&
                         folder_make_private(buffer_text(&folder), error));
    buffer_free(&all);
    buffer_free(&folder);
    return ok;
}

static bool is_needed(void *context, uint64_t id)
{
    const struct assets *assets = context;
    for (size_t i = 0; i < assets->count; i++)
        if (assets->items[i]->image.id == id)
            return true;
    return false;
}

static bool write_if_new(const char *path, const struct show *show, struct error *error)
{
    struct buffer contents = {0};
    size_t mark = envelope_begin(&contents, SPARE_VERSION);
    store_write_list(&show->assets, &contents);
    envelope_end(&contents, mark);
    buffer_bytes(&contents, show->xml.data, show->xml.size);

    struct buffer before = {0};
    struct error ignored;
    bool ok = (file_read(path, MAX_SPARE_BYTES, &before, &ignored) && buffer_equal(&before, &contents)) ||
              file_replace(path, contents.data, contents.size, file_private_mode(path), error);
    buffer_free(&before);
    buffer_free(&contents);
    return ok;
}

/* In an order that leaves a whole spare at every moment. */
bool spare_keep(const char *show_path, const struct show *show, bool is_thorough, struct error *error)
{
    struct buffer store = spare_path(show_path, STORE_FOLDER);
    struct buffer file = spare_path(show_path, SPARE_FILE);
    bool ok = spare_make_folder(show_path, error);
    for (size_t i = 0; i < show->assets.count && ok; i++)
        ok = store_put(buffer_text(&store), show->assets.items[i], is_thorough, error);
    ok = ok && write_if_new(buffer_text(&file), show, error);
    if (ok) {
        store_sift(buffer_text(&store), is_needed, (void *)&show->assets);
        folder_sweep(buffer_text(&store));
    }
    buffer_free(&store);
    buffer_free(&file);
    return ok;
}

bool spare_exists(const char *show_path)
{
    struct buffer file = spare_path(show_path, SPARE_FILE);
    bool exists = access(buffer_text(&file), F_OK) == 0;
    buffer_free(&file);
    return exists;
}

struct show *spare_load(const char *show_path)
{
    struct buffer store = spare_path(show_path, STORE_FOLDER);
    struct buffer file = spare_path(show_path, SPARE_FILE);
    struct buffer contents = {0};
    struct error ignored;
    bool ok = file_read(buffer_text(&file), MAX_SPARE_BYTES, &contents, &ignored);

    struct reader in = reader_over(contents.data, contents.size);
    struct envelope list;
    struct assets assets = {0};
    struct show *show = NULL;
    if (ok && envelope_read(&in, &list) && list.type == SPARE_VERSION &&
        store_load(buffer_text(&store), list.body, &assets, &ignored))
        show = show_read(&(struct show_origin){show_path, in.at, in.left, .inherited = &assets},
                         LAYER_SCHEMAS, &ignored);
    assets_free(&assets);
    buffer_free(&contents);
    buffer_free(&store);
    buffer_free(&file);
    return show;
}
