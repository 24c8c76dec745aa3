#include "server/assets/files.h"

#include "proto/base/random.h"
#include "proto/base/text.h"
#include "proto/image/decode.h"
#include "proto/os/file.h"
#include "server/assets/convert.h"
#include "server/assets/typeset.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_FOLDER_MIB = 2048 };

uint64_t files_watch(struct show_files *files, const char *path)
{
    uint64_t own = file_stamp(0, path);
    buffer_bytes(&files->watched, path, strlen(path) + 1);
    files->stamp = hash_u64(files->stamp, own);
    return own;
}

uint64_t files_stamp_now(const struct show_files *files)
{
    uint64_t stamp = 0;
    for (struct reader in = reader_over(files->watched.data, files->watched.size); in.left > 0;)
        stamp = hash_u64(stamp, file_stamp(0, reader_text(&in)));
    return stamp;
}

static const struct asset *load_film(struct assets *assets, const char *name, const char *path,
                                     struct error *error)
{
    size_t size;
    int file = file_open(path, &size, error);
    if (file < 0)
        return NULL;
    uint64_t hash;
    if (size > MAX_FILM_BYTES)
        error_set(error, "%s is larger than the limit of %d GiB", path, MAX_FILM_GIB);
    else if (!file_hash(file, size, &hash))
        error_set(error, "cannot read all of %s", path);
    else
        return assets_add_film(assets, name, image_id_of(hash), file, size);
    close(file);
    return NULL;
}

static const struct asset *load_whole(struct assets *assets, const char *name, const char *path,
                                      enum asset_use use, struct error *error)
{
    struct buffer file = {0};
    struct error cause;
    const struct asset *asset = NULL;
    if (file_read(path, MAX_IMAGE_BYTES, &file, error)) {
        /* Most are ready as they are. */
        if (use == USE_AS_IT_IS ||
            image_is_png_or_jpeg(&(struct image){.data = file.data, .size = file.size}))
            asset = assets_add(assets, name, &file, &cause);
        if (!asset && convert_picture(name, &file, error))
            asset = assets_add(assets, name, &file, error);
    }
    buffer_free(&file);
    return asset;
}

static const struct asset *load_file(struct show_files *files, struct assets *assets, const char *name,
                                     const char *path, enum asset_use use, struct error *error)
{
    uint64_t stamp = files_watch(files, path);
    const struct asset *asset = assets_find(assets->inherited, name, 0);
    if (asset && asset->stamp == stamp)
        return assets_borrow(assets, assets->inherited, name, 0);
    asset = asset_name_is_film(name) ? load_film(assets, name, path, error)
                                     : load_whole(assets, name, path, use, error);
    if (asset)
        ((struct asset *)asset)->stamp = stamp;
    return asset;
}

/* A folder's pictures on their way onto a list. */
struct gathering {
    struct buffer members;
    size_t count, bytes, passed_over;
    struct error caveat;
};

static void gather(struct assets *assets, const char *name, struct gathering *so_far)
{
    struct error cause;
    const struct asset *member = NULL;
    if (so_far->count == MAX_MEMBERS || so_far->bytes >> 20 >= MAX_FOLDER_MIB)
        error_set(&cause, "a folder has at most %d pictures and %d MiB", MAX_MEMBERS, MAX_FOLDER_MIB);
    else
        member = assets_get(assets, name, USE_AS_PICTURE, &cause);
    if (member) {
        asset_list_add(&so_far->members, member);
        so_far->count++;
        so_far->bytes += member->image.size;
    } else if (so_far->passed_over++ == 0) {
        error_set(&so_far->caveat, "%s is passed over: %s.", asset_label(name), cause.text);
    }
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return text_compare_naturally((*a)->d_name, (*b)->d_name);
}

/* `folder` is as the show has it, and is empty or ends in a slash. */
static const struct asset *load_list(struct show_files *files, struct assets *assets, const char *name,
                                     const char *folder, const char *pattern, struct error *error)
{
    if (asset_name_is_film(name)) {
        error_set(error, "a folder or a pattern takes pictures, not films or sounds");
        return NULL;
    }
    struct buffer path = path_beside(files->show_path, *folder ? folder : ".");
    struct dirent **entries = NULL;
    files_watch(files, buffer_text(&path));
    int count = scandir(buffer_text(&path), &entries, NULL, compare_names);
    if (count < 0)
        error_set(error, "cannot open %s: %s", buffer_text(&path), strerror(errno));
    struct gathering found = {.caveat = {""}};
    for (int i = 0; i < count; i++) {
        path.size = 0;
        buffer_printf(&path, "%c%s%s", ASSET_MEMBER, folder, entries[i]->d_name);
        if (fnmatch(pattern, entries[i]->d_name, FNM_PERIOD | FNM_CASEFOLD) == 0 &&
            asset_name_is_picture(entries[i]->d_name))
            gather(assets, buffer_text(&path), &found);
        free(entries[i]);
    }
    free(entries);
    if (found.count == 0 && found.passed_over == 0)
        error_set(&found.caveat, "There is no picture in %s.", name);
    if (found.passed_over > 1)
        error_prefix(&found.caveat, "Of %zu files that cannot be shown, ", found.passed_over);

    struct buffer list = {0};
    asset_list_begin(&list, found.caveat.text);
    buffer_bytes(&list, found.members.data, found.members.size);
    const struct asset *asset = count < 0 ? NULL : assets_add(assets, name, &list, error);
    buffer_free(&list);
    buffer_free(&found.members);
    buffer_free(&path);
    return asset;
}

const struct asset *files_load(void *context, struct assets *assets, const char *name, enum asset_use use,
                               struct error *error)
{
    struct show_files *files = context;
    if (*name == ASSET_WORDING)
        return typeset_load(NULL, assets, name, use, error);
    struct buffer path = path_beside(files->show_path, asset_label(name));
    struct stat status = {0};
    bool exists = stat(buffer_text(&path), &status) == 0;
    bool may_be_list = use == USE_AS_PICTURE && *name != ASSET_MEMBER;
    const char *last = strrchr(name, '/') ? strrchr(name, '/') + 1 : name;
    struct buffer folder = {0};
    const struct asset *asset;
    if (may_be_list && S_ISDIR(status.st_mode)) {
        buffer_printf(&folder, "%s%s", name, *last ? "/" : "");
        asset = load_list(files, assets, name, buffer_text(&folder), "*", error);
    } else if (may_be_list && !exists && strpbrk(last, "*?")) {
        buffer_bytes(&folder, name, (size_t)(last - name));
        asset = load_list(files, assets, name, buffer_text(&folder), last, error);
    } else {
        asset = load_file(files, assets, name, buffer_text(&path), use, error);
    }
    buffer_free(&folder);
    buffer_free(&path);
    return asset;
}
