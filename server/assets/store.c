#include "server/assets/store.h"

#include "proto/limits.h"
#include "proto/os/file.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NAME_DIGITS = 16 };

static struct buffer path_of(const char *folder, uint64_t id)
{
    struct buffer path = {0};
    buffer_printf(&path, "%s/%0*" PRIx64, folder, NAME_DIGITS, id);
    return path;
}

uint64_t store_size(const char *folder, uint64_t id)
{
    struct buffer path = path_of(folder, id);
    struct stat status = {0};
    stat(buffer_text(&path), &status);
    buffer_free(&path);
    return (uint64_t)status.st_size;
}

static bool has_bytes(const char *path, const struct image *image)
{
    struct buffer stored = {0};
    struct error ignored;
    bool is_same = file_read(path, MAX_IMAGE_BYTES, &stored, &ignored) &&
                   buffer_equal(&stored, &(struct buffer){(uint8_t *)image->data, image->size});
    buffer_free(&stored);
    return is_same;
}

bool store_put(const char *folder, const struct asset *asset, bool is_thorough, struct error *error)
{
    const struct image *image = &asset->image;
    struct buffer path = path_of(folder, image->id);
    const char *file = buffer_text(&path);
    bool is_film = image->encoding == IMAGE_FILM;
    bool ok = (store_size(folder, image->id) == image->size &&
               (!is_thorough || is_film || has_bytes(file, image))) ||
              (folder_make_private(folder, error) &&
               (is_film ? file_replace_by_copy(file, image->file, image->size, file_private_mode(file), error)
                        : file_replace(file, image->data, image->size, file_private_mode(file), error)));
    buffer_free(&path);
    return ok;
}

void store_sift(const char *folder, bool (*keeps)(void *context, uint64_t id), void *context)
{
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        const char *name = entry->d_name;
        bool is_asset = strlen(name) == NAME_DIGITS && strspn(name, "0123456789abcdef") == NAME_DIGITS;
        if (is_asset && !keeps(context, strtoull(name, NULL, 16)))
            unlinkat(dirfd(listing), name, 0);
    }
    if (listing)
        closedir(listing);
}

void store_write_list(const struct assets *assets, struct buffer *out)
{
    for (size_t i = 0; i < assets->count; i++)
        asset_list_add(out, assets->items[i]);
}

/* A renderer checks every byte of a film, so that nobody waits for that here. */
static bool load_film(const char *path, uint64_t id, const char *name, struct assets *assets,
                      struct error *error)
{
    size_t size;
    int file = file_open(path, &size, error);
    return file >= 0 && assets_add_film(assets, name, id, file, size);
}

static bool load_whole(const char *path, uint64_t id, const char *name, struct assets *assets,
                       struct error *error)
{
    struct buffer file = {0};
    bool ok = file_read(path, MAX_IMAGE_BYTES, &file, error) &&
              (asset_id_of(file.data, file.size) == id || error_set(error, "%s is damaged", path)) &&
              assets_add(assets, name, &file, error);
    buffer_free(&file);
    return ok;
}

static bool load(const char *folder, uint64_t id, const char *name, struct assets *assets,
                 struct error *error)
{
    if (assets_borrow(assets, assets->inherited, name, id))
        return true;
    struct buffer path = path_of(folder, id);
    bool ok =
        (asset_name_is_film(name) ? load_film : load_whole)(buffer_text(&path), id, name, assets, error);
    buffer_free(&path);
    if (!ok)
        assets_add_blank(assets, name, id);
    return ok || error_prefix(error, "its copy of %.120s is lost: ", asset_label(name));
}

bool store_load(const char *folder, struct reader list, struct assets *assets, struct error *error)
{
    bool ok = true;
    while (list.left > 0) {
        uint64_t id = reader_u64(&list);
        const char *name = reader_text(&list);
        if (list.failed || id % 2 == 0)
            return error_set(error, "its list of images is damaged");
        ok &= load(folder, id, name, assets, error);
    }
    return ok;
}
