#include "render/media/film_cache.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/os/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { NAME_DIGITS = 16, ABANDONED_S = 600, FLUSH_BYTES = 2 << 20 };

#define FOLDER "films"

struct cached {
    char name[NAME_DIGITS + sizeof ".XXXXXX"];
    uint64_t id, bytes;
    struct timespec used;
};

struct listing {
    struct cached *items; /* the one used last comes first */
    size_t count, capacity;
};

struct buffer film_cache_path(uint64_t id)
{
    struct buffer path = cache_path(FOLDER);
    buffer_printf(&path, "/%0*" PRIx64, NAME_DIGITS, id);
    return path;
}

bool film_cache_use(uint64_t id)
{
    struct buffer path = film_cache_path(id);
    bool is_there =
        utimensat(AT_FDCWD, buffer_text(&path), NULL, 0) == 0 || access(buffer_text(&path), R_OK) == 0;
    buffer_free(&path);
    return is_there;
}

bool film_cache_has_lost(struct film_cache *cache)
{
    bool has_lost = false;
    for (size_t i = 0; i < cache->present_count; i++)
        has_lost |= stock_has_film(cache->stock, cache->present[i]) && !film_cache_use(cache->present[i]);
    cache->present_count = 0;
    for (size_t i = 0; i < cache->stock->count && cache->present_count < MAX_CLAIMED_FILMS; i++) {
        const struct image *image = &cache->stock->items[i]->image;
        if (image->encoding == IMAGE_FILM && film_cache_use(image->id))
            cache->present[cache->present_count++] = image->id;
    }
    return has_lost;
}

bool film_cache_drop_if_damaged(uint64_t id)
{
    struct buffer path = film_cache_path(id);
    size_t size;
    uint64_t hash;
    int file = file_open(buffer_text(&path), &size, &(struct error){""});
    bool is_whole = file >= 0 && file_hash(file, size, &hash) && image_id_of(hash) == id;
    bool is_dropped = !is_whole && (unlink(buffer_text(&path)) == 0 || errno == ENOENT);
    if (file >= 0)
        close(file);
    buffer_free(&path);
    return is_dropped;
}

static int compare_uses(const void *a, const void *b)
{
    const struct timespec *one = &((const struct cached *)a)->used;
    const struct timespec *other = &((const struct cached *)b)->used;
    int64_t later =
        one->tv_sec != other->tv_sec ? one->tv_sec - other->tv_sec : one->tv_nsec - other->tv_nsec;
    return (later < 0) - (later > 0);
}

static struct listing list_folder(const char *path)
{
    struct listing listing = {0};
    DIR *folder = opendir(path);
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        struct stat status;
        if (strspn(entry->d_name, "0123456789abcdef") != NAME_DIGITS ||
            strlen(entry->d_name) >= sizeof listing.items->name ||
            fstatat(dirfd(folder), entry->d_name, &status, 0) != 0)
            continue;
        listing.items =
            memory_reserve(listing.items, &listing.capacity, listing.count + 1, sizeof *listing.items);
        struct cached *film = &listing.items[listing.count++];
        *film =
            (struct cached){"", strtoull(entry->d_name, NULL, 16), (uint64_t)status.st_size, status.st_mtim};
        memcpy(film->name, entry->d_name, strlen(entry->d_name));
    }
    if (folder)
        closedir(folder);
    if (listing.count > 1)
        qsort(listing.items, listing.count, sizeof *listing.items, compare_uses);
    return listing;
}

static bool is_whole(const struct cached *film)
{
    return film->name[NAME_DIGITS] == '\0';
}

size_t film_cache_list(uint64_t ids[MAX_CLAIMED_FILMS])
{
    struct buffer folder = cache_path(FOLDER);
    struct listing listing = list_folder(buffer_text(&folder));
    size_t count = 0;
    for (size_t i = 0; i < listing.count && count < MAX_CLAIMED_FILMS; i++)
        if (is_whole(&listing.items[i]))
            ids[count++] = listing.items[i].id;
    free(listing.items);
    buffer_free(&folder);
    return count;
}

/* What a killed renderer left half written goes too. */
static void make_room(const struct film_cache *cache, const char *folder, uint64_t bytes)
{
    struct listing listing = list_folder(folder);
    for (size_t i = 0; i < listing.count; i++)
        bytes += listing.items[i].bytes;
    for (size_t i = listing.count; i-- > 0;) {
        const struct cached *film = &listing.items[i];
        if (is_whole(film) ? bytes <= cache->max_bytes || stock_has_film(cache->stock, film->id)
                           : time(NULL) - film->used.tv_sec < ABANDONED_S)
            continue;
        struct buffer path = path_in(folder, film->name);
        bytes -= unlink(buffer_text(&path)) == 0 ? film->bytes : 0;
        buffer_free(&path);
    }
    free(listing.items);
}

static void give_up(struct arriving_film *film)
{
    if (film->id && film->file >= 0) {
        close(film->file);
        unlink(buffer_text(&film->path));
    }
    buffer_free(&film->path);
    *film = (struct arriving_film){0};
}

static void fail(struct film_cache *cache, struct arriving_film *film, const char *cause)
{
    cache->failed_id = film->id;
    error_set(&cache->problem, "it cannot be kept as %s: %s", buffer_text(&film->path), cause);
    give_up(film);
}

static struct arriving_film *find(struct film_cache *cache, uint64_t id)
{
    for (size_t i = 0; i < MAX_ARRIVING_FILMS; i++)
        if (cache->arriving[i].id == id)
            return &cache->arriving[i];
    return NULL;
}

static void begin(struct film_cache *cache, const struct image *image)
{
    for (struct arriving_film *film = cache->arriving; film < cache->arriving + MAX_ARRIVING_FILMS; film++)
        if (film->id == image->id || !stock_has_film(cache->stock, film->id))
            give_up(film);
    struct arriving_film *film = find(cache, 0);
    if (!film || film_cache_use(image->id))
        return;
    struct buffer folder = cache_path(FOLDER);
    struct error ignored;
    folder_make(buffer_text(&folder), 0700, &ignored);
    make_room(cache, buffer_text(&folder), image->size);
    buffer_free(&folder);
    *film = (struct arriving_film){image->id, .path = film_cache_path(image->id)};
    buffer_printf(&film->path, ".XXXXXX");
    film->file = mkostemp(buffer_text(&film->path), O_CLOEXEC);
    cache->failed_id = cache->failed_id == image->id ? 0 : cache->failed_id;
    if (film->file < 0)
        fail(cache, film, strerror(errno));
}

static void finish(struct film_cache *cache, struct arriving_film *film)
{
    struct buffer path = film_cache_path(film->id);
    if (image_id_of(hash_u64(film->hash, film->bytes)) != film->id)
        fail(cache, film, "it arrived damaged, or its file changed meanwhile");
    else if (fdatasync(film->file) != 0 || rename(buffer_text(&film->path), buffer_text(&path)) != 0)
        fail(cache, film, strerror(errno));
    give_up(film);
    buffer_free(&path);
}

static void take_part(void *context, const struct image *image, uint64_t offset, struct reader bytes)
{
    struct film_cache *cache = context;
    if (offset == 0)
        begin(cache, image);
    struct arriving_film *film = image->id ? find(cache, image->id) : NULL;
    if (!film)
        return;
    if (!file_write_all(film->file, bytes.at, bytes.left)) {
        fail(cache, film, strerror(errno));
        return;
    }
    /* On its way to the disk at once, so that the end has little to wait for. */
    if (film->bytes / FLUSH_BYTES != (film->bytes + bytes.left) / FLUSH_BYTES)
        sync_file_range(film->file, 0, (off_t)film->bytes, SYNC_FILE_RANGE_WRITE);
    film->hash = hash_piece(film->hash, bytes.at, bytes.left);
    film->bytes += bytes.left;
    if (film->bytes >= image->size)
        finish(cache, film);
}

void film_cache_open(struct film_cache *cache, struct stock *stock, uint64_t max_bytes)
{
    *cache = (struct film_cache){stock, max_bytes};
    stock->on_film_part = take_part;
    stock->context = cache;
}

void film_cache_close(struct film_cache *cache)
{
    for (size_t i = 0; i < MAX_ARRIVING_FILMS; i++)
        give_up(&cache->arriving[i]);
}
