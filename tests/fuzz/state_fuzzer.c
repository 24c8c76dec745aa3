/* What a daemon finds on the disk as it starts: a day of the ledger, the spare, the memo, or the index of a
 * recording's assets, as the first byte chooses. */
#include "proto/os/file.h"
#include "server/daemon/memo.h"
#include "server/driver/spare.h"
#include "server/ledger/report.h"
#include "server/record/annex.h"
#include "tests/fuzz/fuzz.h"

#include <ftw.h>
#include <string.h>
#include <unistd.h>

static const char SHOW[] = "<show><scene name='a'><flinch count='4'/></scene></show>";
static char folder[] = "/tmp/scoot-fuzz-XXXXXX";

/* Frees the path. */
static void put_file(struct buffer path, struct reader bytes)
{
    struct buffer above = path_beside(buffer_text(&path), ".");
    FILE *file = folder_make(buffer_text(&above), 0700, NULL) ? fopen(buffer_text(&path), "we") : NULL;
    assert(file);
    fwrite(bytes.at, 1, bytes.left, file);
    fclose(file);
    buffer_free(&above);
    buffer_free(&path);
}

static void read_ledger(struct reader bytes)
{
    struct ledger ledger = {0};
    struct buffer csv = {0};
    put_file(path_in(folder, "2027-01-01.json"), bytes);
    ledger_load(&ledger, folder);
    assert(ledger.count == 1 || ledger.damage.text[0]);
    report_write_csv(&ledger, ALL_DAYS, &csv);
    assert(!memchr(buffer_text(&csv), '=', csv.size));
    report_write_table(&ledger, ALL_DAYS, &csv);
    json_decref(report_json(&ledger, ALL_DAYS));
    ledger_free(&ledger);
    buffer_free(&csv);
}

static void read_spare(struct reader bytes)
{
    put_file(spare_path("show.xml", "last-good"), bytes);
    show_release(spare_load("show.xml"));
}

/* The other fuzzers take these on into an engine. */
static void drop_input(void *context, struct input *input)
{
    if (input->kind == INPUT_SHOW)
        show_release(input->show);
}

static void read_memo(struct reader bytes)
{
    struct buffer dated = {0};
    buffer_u64(&dated, (uint64_t)time(NULL) - 60 * (uint64_t)reader_u8(&bytes));
    buffer_bytes(&dated, bytes.at, bytes.left);
    put_file(spare_path(NULL, "memo"), reader_over(dated.data, dated.size));
    struct show *show = fuzz_read_show(reader_over(SHOW, sizeof SHOW - 1), (struct reader){0});
    struct engine *engine = engine_create(show, (struct engine_config){SIMD_SCALAR}, NULL);
    struct keeper *keeper = keeper_create(uv_default_loop(), NULL, engine, drop_input, NULL);
    struct memo *memo = memo_open(uv_default_loop(), NULL, engine, keeper, drop_input, NULL);
    keeper_close(keeper);
    uv_run(uv_default_loop(), UV_RUN_DEFAULT);
    memo_close(memo);
    keeper_destroy(keeper);
    engine_destroy(engine);
    buffer_free(&dated);
}

static void read_index(struct reader bytes)
{
    put_file(path_in(folder, "000002-20270101.scoot"), bytes);
    put_file(path_in(folder, "assets/0000000000000001"), bytes);
    put_file(path_in(folder, "assets/index"), bytes);
    annex_keep(&(struct annex){folder, 1000}, &(struct assets){0}, 2, &(struct error){""});
}

static int remove_file(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return remove(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static void (*const readers[])(struct reader) = {read_ledger, read_spare, read_memo, read_index};
    memset(strrchr(folder, '-') + 1, 'X', strlen("XXXXXX"));
    bool is_made = mkdtemp(folder) && setenv("STATE_DIRECTORY", folder, true) == 0;
    assert(is_made);
    struct reader in = reader_over(data, size);
    size_t choice = reader_u8(&in) % COUNT_OF(readers);
    readers[choice](in);
    nftw(folder, remove_file, 8, FTW_DEPTH | FTW_PHYS);
    return 0;
}
