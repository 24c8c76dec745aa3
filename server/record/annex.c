#include "server/record/annex.h"

#include "proto/base/memory.h"
#include "proto/base/random.h"
#include "proto/os/file.h"
#include "proto/record/record.h"
#include "server/assets/store.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { MAX_INDEX_BYTES = 64 << 20 };

/* A line of the index, which spares us unpacking every segment to learn what it needs. */
struct use {
    uint64_t id;
    unsigned long first, last; /* the numbers of the segments */
    uint64_t bytes;            /* 0 for one that is not to be kept */
};

struct index {
    struct use *uses; /* the one needed longest ago comes first */
    size_t count, capacity;
    struct dirent **segments;
    int segment_count;
};

static struct use *find(const struct index *index, uint64_t id)
{
    for (size_t i = index->count; i-- > 0;)
        if (index->uses[i].id == id)
            return &index->uses[i];
    return NULL;
}

static void append(struct index *index, struct use use)
{
    index->uses = memory_reserve(index->uses, &index->capacity, index->count + 1, sizeof *index->uses);
    index->uses[index->count++] = use;
}

/* Without its line, any segment so far might need it. */
static bool adopt(void *context, uint64_t id)
{
    struct index *index = context;
    if (!find(index, id) && index->segment_count > 0)
        append(index, (struct use){id, 0, segment_number(index->segments[index->segment_count - 1])});
    return true;
}

static bool has_segment_for(const struct index *index, const struct use *use)
{
    for (int i = index->segment_count; i-- > 0;)
        if (segment_number(index->segments[i]) <= use->last)
            return segment_number(index->segments[i]) >= use->first;
    return false;
}

static void read_index(struct index *index, const char *path, const char *store)
{
    struct buffer text = {0};
    struct error ignored;
    file_read(path, MAX_INDEX_BYTES, &text, &ignored);
    for (char *rest = buffer_text(&text), *line; (line = strsep(&rest, "\n"));) {
        struct use use = {strtoull(line, &line, 16)};
        use.first = strtoul(line, &line, 10);
        use.last = strtoul(line, &line, 10);
        if (use.last > 0 && !find(index, use.id))
            append(index, use);
    }
    buffer_free(&text);
    store_sift(store, adopt, index);
    for (struct use *use = index->uses; use < index->uses + index->count; use++)
        use->bytes = has_segment_for(index, use) ? store_size(store, use->id) : 0;
}

static bool write_index(const struct index *index, const char *path, struct error *error)
{
    struct buffer text = {0};
    for (const struct use *use = index->uses; use < index->uses + index->count; use++)
        if (use->bytes > 0)
            buffer_printf(&text, "%016" PRIx64 " %lu %lu\n", use->id, use->first, use->last);
    bool ok = file_replace(path, text.data, text.size, file_private_mode(path), error);
    buffer_free(&text);
    return ok;
}

static void note_need(struct index *index, const struct image *image, unsigned long segment)
{
    struct use use = {image->id, segment, segment, image->size};
    struct use *before = find(index, image->id);
    if (before) {
        use.first = before->first < segment ? before->first : segment;
        use.last = before->last > segment ? before->last : segment;
        before->bytes = 0;
    }
    append(index, use);
}

/* Returns the size of those that stay. */
static uint64_t fit(struct index *index, uint64_t max_bytes)
{
    uint64_t total = 0;
    for (size_t i = index->count; i-- > 0;) {
        if (total + index->uses[i].bytes > max_bytes)
            index->uses[i].bytes = 0;
        total += index->uses[i].bytes;
    }
    return total;
}

static bool is_kept(void *index, uint64_t id)
{
    const struct use *use = find(index, id);
    return use && use->bytes > 0;
}

/* Room is made first, so that a full disk can mend itself. */
static bool tidy(struct annex *annex, const char *store, const struct assets *needed, unsigned long segment,
                 struct error *error)
{
    struct buffer path = path_in(store, "index");
    struct index index = {0};
    index.segment_count = segment_list(annex->recording, &index.segments);
    read_index(&index, buffer_text(&path), store);
    for (size_t i = 0; i < needed->count; i++)
        note_need(&index, &needed->items[i]->image, segment);
    annex->bytes = fit(&index, annex->max_bytes);
    folder_sweep(store);
    store_sift(store, is_kept, &index);

    bool ok = index.count == 0 ||
              (folder_make_private(store, error) && write_index(&index, buffer_text(&path), error));
    annex->is_too_small = false;
    for (size_t i = 0; i < needed->count && ok; i++) {
        if (is_kept(&index, needed->items[i]->image.id))
            ok = store_put(store, needed->items[i], true, error);
        else
            annex->is_too_small = true;
    }
    segment_list_free(index.segments, index.segment_count);
    free(index.uses);
    buffer_free(&path);
    return ok;
}

/* The sizes on the disk count too, so that a file that somebody deletes is put back. */
static uint64_t hash_of(const char *store, const struct assets *needed, unsigned long segment)
{
    uint64_t hash = hash_u64(0, segment);
    for (size_t i = 0; i < needed->count; i++)
        hash = hash_u64(hash_u64(hash, needed->items[i]->image.id),
                        store_size(store, needed->items[i]->image.id));
    return hash;
}

bool annex_keep(struct annex *annex, const struct assets *needed, unsigned long segment, struct error *error)
{
    struct buffer path = path_in(annex->recording, STORE_FOLDER);
    const char *store = buffer_text(&path);
    bool ok = true;
    if (annex->settled != hash_of(store, needed, segment)) {
        annex->deletions += annex->bytes > 0 && access(store, F_OK) != 0;
        /* Two daemons may record in one folder. */
        int lock = open(annex->recording, O_RDONLY | O_CLOEXEC);
        flock(lock, LOCK_EX);
        ok = tidy(annex, store, needed, segment, error);
        close(lock);
        annex->settled = ok ? hash_of(store, needed, segment) : 0;
    }
    buffer_free(&path);
    return ok;
}
