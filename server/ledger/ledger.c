#include "server/ledger/ledger.h"

#include "proto/os/file.h"
#include "server/driver/spare.h"

#include <dirent.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { LEDGER_VERSION = 1, MAX_DAY_BYTES = 1 << 20, MAX_TALLY_NAME = 160 };

static const char ENDING[] = ".json";
static const char ASIDE_ENDING[] = ".json.damaged";

struct buffer ledger_folder(const char *state, const char *show_path)
{
    struct buffer folder = path_in(state, LEDGERS_FOLDER "/");
    /* Every way to the file's folder must lead to one ledger. */
    struct buffer beside = show_path ? path_beside(show_path, ".") : (struct buffer){0};
    char *real = show_path ? realpath(buffer_text(&beside), NULL) : NULL;
    struct buffer file = real ? path_in(real, basename(show_path)) : (struct buffer){0};
    spare_name(real ? buffer_text(&file) : show_path, &folder);
    buffer_free(&beside);
    buffer_free(&file);
    free(real);
    return folder;
}

/* The place of the first that is no earlier. */
static size_t place_of(const struct ledger *ledger, int day)
{
    size_t place = ledger->count;
    while (place > 0 && ledger->days[place - 1].day >= day)
        place--;
    return place;
}

const struct ledger_day *ledger_find(const struct ledger *ledger, int day)
{
    size_t place = place_of(ledger, day);
    return place < ledger->count && ledger->days[place].day == day ? &ledger->days[place] : NULL;
}

struct ledger_day *ledger_day(struct ledger *ledger, int day)
{
    size_t place = place_of(ledger, day);
    if (!ledger_find(ledger, day)) {
        ledger->days =
            memory_reserve(ledger->days, &ledger->capacity, ledger->count + 1, sizeof *ledger->days);
        memmove(ledger->days + place + 1, ledger->days + place,
                (ledger->count++ - place) * sizeof *ledger->days);
        ledger->days[place] = (struct ledger_day){day, .is_unwritten = true};
    }
    return &ledger->days[place];
}

static struct tally *find_tally(const struct ledger_day *day, const char *name)
{
    for (size_t i = 0; day && i < day->count; i++)
        if (strcmp(day->tallies[i].name, name) == 0)
            return &day->tallies[i];
    return NULL;
}

void ledger_add(struct ledger_day *day, const char *name, int hour, float amount)
{
    struct tally *tally = find_tally(day, name);
    if (!tally) {
        day->tallies = memory_resize(day->tallies, day->count + 1, sizeof *day->tallies);
        *(tally = &day->tallies[day->count++]) = (struct tally){memory_text(name)};
    }
    tally->hours[hour] += amount;
    day->is_unwritten = true;
}

const float *ledger_hours(const struct ledger_day *day, const char *name)
{
    static const float none[HOURS_PER_DAY];
    const struct tally *tally = find_tally(day, name);
    return tally ? tally->hours : none;
}

double ledger_total(const struct ledger_day *day, const char *name)
{
    const float *hours = ledger_hours(day, name);
    double total = 0;
    for (int hour = 0; hour < HOURS_PER_DAY; hour++)
        total += (double)hours[hour];
    return total;
}

/* A name becomes a heading in a spreadsheet, so it must be a plain word. */
static bool are_tallies(json_t *tallies)
{
    const char *name;
    json_t *hours;
    bool ok = json_is_object(tallies);
    json_object_foreach (tallies, name, hours) {
        ok &= strlen(name) < MAX_TALLY_NAME && json_array_size(hours) == HOURS_PER_DAY &&
              !name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.")];
        for (size_t hour = 0; hour < HOURS_PER_DAY && ok; hour++) {
            const json_t *count = json_array_get(hours, hour);
            ok = json_is_number(count) && json_number_value(count) >= 0 && json_number_value(count) < 1e12;
        }
    }
    return ok;
}

static bool read_day(struct ledger *ledger, int number, const char *path)
{
    struct buffer file = {0};
    struct error cause = {"it is damaged"};
    json_t *root = file_read(path, MAX_DAY_BYTES, &file, &cause)
                       ? json_loadb(buffer_text(&file), file.size, 0, NULL)
                       : NULL;
    json_t *tallies = NULL;
    const char *show_path = "";
    int version = 0;
    bool ok =
        json_unpack(root, "{si ss so}", "version", &version, "show", &show_path, "tallies", &tallies) == 0 &&
        version == LEDGER_VERSION && are_tallies(tallies);
    const char *name;
    json_t *hours;
    json_object_foreach (ok ? tallies : NULL, name, hours)
        for (int hour = 0; hour < HOURS_PER_DAY; hour++)
            ledger_add(ledger_day(ledger, number), name, hour,
                       (float)json_number_value(json_array_get(hours, (size_t)hour)));
    if (ok) {
        ledger_day(ledger, number)->is_unwritten = false;
        error_set(&ledger->show_path, "%s", show_path);
    } else {
        error_set(&ledger->damage, "%s is left out: %s", path,
                  version > LEDGER_VERSION ? "it is from a later Scoot" : cause.text);
    }
    json_decref(root);
    buffer_free(&file);
    return ok;
}

void ledger_load(struct ledger *ledger, const char *folder)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; free(entries[i++])) {
        struct buffer path = path_in(folder, entries[i]->d_name);
        char *ending = strchr(entries[i]->d_name, '.');
        bool is_json = ending && strcmp(ending, ENDING) == 0;
        int day;
        if (ending && strcmp(ending, ASIDE_ENDING) == 0)
            error_set(&ledger->damage, "%s is left out: it could not be read, and was put aside",
                      buffer_text(&path));
        if (is_json)
            *ending = '\0';
        if (is_json && calendar_parse_day(entries[i]->d_name, &day))
            read_day(ledger, day, buffer_text(&path));
        buffer_free(&path);
    }
    free(entries);
}

void ledger_write_day(const struct ledger_day *day, const char *show_path, struct buffer *out)
{
    json_t *tallies = json_object();
    for (const struct tally *tally = day->tallies; tally < day->tallies + day->count; tally++) {
        json_t *hours = json_array();
        for (int hour = 0; hour < HOURS_PER_DAY; hour++)
            json_array_append_new(hours, json_real((double)tally->hours[hour]));
        json_object_set_new(tallies, tally->name, hours);
    }
    json_t *root = json_pack("{si ss so}", "version", LEDGER_VERSION, "show", show_path, "tallies", tallies);
    char *text = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(8));
    buffer_printf(out, "%s\n", text);
    free(text);
    json_decref(root);
}

static void put_aside_if_unreadable(const char *folder, int day, const char *path)
{
    struct ledger trial = {0};
    struct buffer aside = path_in(folder, calendar_day_text(day).text);
    buffer_printf(&aside, "%s", ASIDE_ENDING);
    if (!read_day(&trial, day, path))
        rename(path, buffer_text(&aside));
    buffer_free(&aside);
    ledger_free(&trial);
}

bool ledger_store(const char *folder, int day, const struct buffer *text, struct error *error)
{
    struct buffer all = path_beside(folder, ".");
    struct buffer path = path_in(folder, calendar_day_text(day).text);
    buffer_printf(&path, "%s", ENDING);
    put_aside_if_unreadable(folder, day, buffer_text(&path));
    bool ok = folder_make_private(buffer_text(&all), error) && folder_make_private(folder, error) &&
              file_replace(buffer_text(&path), text->data, text->size, file_private_mode(buffer_text(&path)),
                           error);
    buffer_free(&all);
    buffer_free(&path);
    return ok;
}

void ledger_free(struct ledger *ledger)
{
    for (struct ledger_day *day = ledger->days; day < ledger->days + ledger->count; day++) {
        while (day->count > 0)
            free(day->tallies[--day->count].name);
        free(day->tallies);
    }
    free(ledger->days);
}
