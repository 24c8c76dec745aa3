#include "tools/logs/columns.h"

#include "proto/base/memory.h"
#include "proto/base/text.h"

#include <ctype.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { MAX_WORDS = 8, MAX_WORD_BYTES = 16 };

const char *const ROLE_NAMES[ROLE_COUNT] = {"x",    "y",   "id",    "time",   "frame", "date",
                                            "left", "top", "width", "height", "right", "bottom"};

/* Each list has spaces at both ends, so that a search finds whole words. The best name comes first. */
static const char *const ROLE_WORDS[ROLE_COUNT] = {
    [ROLE_X] = " x posx xpos xc cx px centerx centrex positionx xcoord xcenter xcentre easting ",
    [ROLE_Y] = " y posy ypos yc cy py centery centrey positiony ycoord ycenter ycentre northing ",
    [ROLE_ID] = (" trackid personid pedid pedestrianid visitorid persid id objectid agentid targetid pid tid "
                 "uid uuid "
                 "track person ped pedestrian visitor agent object target blob tag marker name "),
    [ROLE_TIME] =
        (" time timestamp t ts datetime seconds sec secs ms millis milliseconds epoch unix unixtime elapsed "
         "stamp zeit uhrzeit zeitstempel heure temps hora tiempo "),
    [ROLE_ROUND] = " frame frameid frameno framenumber frames fr step timestep tick ",
    [ROLE_DATE] = " date day datum ",
    [ROLE_LEFT] = " left bbleft bboxleft xmin minx xtl x1 ",
    [ROLE_TOP] = " top bbtop bboxtop ymin miny ytl y1 ",
    [ROLE_WIDTH] = " width bbwidth bboxwidth w ",
    [ROLE_HEIGHT] = " height bbheight bboxheight h ",
    [ROLE_RIGHT] = " right xmax maxx xbr x2 ",
    [ROLE_BOTTOM] = " bottom ymax maxy ybr y2 ",
};

/* Words that may stand beside a name without changing what it is. */
static const char FILLER_WORDS[] =
    " pos position coord coordinate center centre centroid location loc world floor no nr num "
    "number index idx id of in and m cm mm px pixel pixels metres meters norm utc iso tracking bb bbox box ";

static const struct {
    const char *words;
    double seconds;
} TIME_UNITS[] = {{" s sec secs seconds ", 1},
                  {" ms msec millis milliseconds ", 1e-3},
                  {" us usec micros microseconds ", 1e-6},
                  {" ns nsec nanos nanoseconds ", 1e-9},
                  {" min minutes ", 60},
                  {" days ", 86400}};

struct words {
    size_t count;
    char items[MAX_WORDS][MAX_WORD_BYTES + 3]; /* each lower case, with a space on either side */
};

/* "PosX [m]" is pos, x and m. */
static struct words split_words(struct span name)
{
    struct words words = {0};
    size_t length = 0;
    for (size_t i = 0; i < name.length; i++) {
        unsigned char c = (unsigned char)name.text[i];
        bool is_micro = c == 0xb5;
        if ((!isalnum(c) && !is_micro) || (i > 0 && isupper(c) && islower((unsigned char)name.text[i - 1])))
            length = 0;
        if ((!isalnum(c) && !is_micro) || length == MAX_WORD_BYTES ||
            (length == 0 && words.count == MAX_WORDS))
            continue;
        char *word = words.items[length == 0 ? words.count++ : words.count - 1];
        word[0] = ' ';
        word[++length] = (char)(is_micro ? 'u' : tolower(c));
        word[length + 1] = ' ';
    }
    return words;
}

static double time_unit_of(const char *word)
{
    for (size_t i = 0; i < COUNT_OF(TIME_UNITS); i++)
        if (strstr(TIME_UNITS[i].words, word))
            return TIME_UNITS[i].seconds;
    return 0;
}

/* Where "x_min" or "Track ID" stands in the role's list as one word, or NULL. */
static const char *find_joined(const struct words *words, enum role role)
{
    char joined[MAX_WORDS * MAX_WORD_BYTES + 3] = " ";
    size_t length = 1;
    for (size_t i = 0; i < words->count; i++)
        for (const char *c = words->items[i] + 1; *c != ' '; c++)
            joined[length++] = *c;
    joined[length] = ' ';
    return strstr(ROLE_WORDS[role], joined);
}

/* Lower is better; -1 if the name is not one for the role, as "velocity x" is not. */
static ptrdiff_t rank_for(const struct words *words, enum role role)
{
    const char *whole = find_joined(words, role);
    if (whole)
        return whole - ROLE_WORDS[role];
    ptrdiff_t rank = -1;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        const char *found = strstr(ROLE_WORDS[role], word);
        bool is_about_time =
            role == ROLE_TIME && (time_unit_of(word) > 0 || strstr(ROLE_WORDS[ROLE_DATE], word));
        if (found && (rank < 0 || found - ROLE_WORDS[role] < rank))
            rank = found - ROLE_WORDS[role];
        else if (!found && !strstr(FILLER_WORDS, word) && !is_about_time)
            return -1;
    }
    return rank;
}

static double unit_in(struct span name)
{
    struct words words = split_words(name);
    double unit_s = 0;
    for (size_t i = 0; i < words.count && unit_s == 0; i++)
        unit_s = time_unit_of(words.items[i]);
    return unit_s;
}

struct columns columns_none(void)
{
    struct columns columns = {0};
    for (int role = 0; role < ROLE_COUNT; role++)
        columns.index[role] = NO_COLUMN;
    return columns;
}

bool columns_have_box(const struct columns *columns)
{
    return columns_have(columns, ROLE_LEFT) && columns_have(columns, ROLE_TOP) &&
           ((columns_have(columns, ROLE_WIDTH) && columns_have(columns, ROLE_HEIGHT)) ||
            (columns_have(columns, ROLE_RIGHT) && columns_have(columns, ROLE_BOTTOM)));
}

bool columns_have_position(const struct columns *columns)
{
    return columns_have_box(columns) || (columns_have(columns, ROLE_X) && columns_have(columns, ROLE_Y));
}

struct columns columns_from_header(const struct cells *header)
{
    struct columns columns = columns_none();
    ptrdiff_t best[ROLE_COUNT] = {0};
    for (size_t i = 0; i < header->count; i++) {
        struct words words = split_words(header->items[i]);
        for (enum role role = 0; role < ROLE_COUNT; role++) {
            ptrdiff_t rank = rank_for(&words, role);
            if (rank >= 0 && (columns.index[role] == NO_COLUMN || rank < best[role])) {
                columns.index[role] = (int)i;
                best[role] = rank;
            }
        }
    }
    /* Without ids, x1 and x2 are as likely to be two people as two corners. */
    if (!columns_have(&columns, ROLE_ID) && columns_have(&columns, ROLE_RIGHT) &&
        span_contains(header->items[columns.index[ROLE_RIGHT]], "2"))
        columns.index[ROLE_RIGHT] = NO_COLUMN;
    if (columns.index[ROLE_TIME] == NO_COLUMN && columns.index[ROLE_ROUND] == NO_COLUMN) {
        columns.index[ROLE_TIME] = columns.index[ROLE_DATE];
        columns.index[ROLE_DATE] = NO_COLUMN;
    }
    if (columns.index[ROLE_TIME] != NO_COLUMN)
        columns.time_unit_s = unit_in(header->items[columns.index[ROLE_TIME]]);
    return columns;
}

bool columns_take_units(struct columns *columns, const struct cells *row)
{
    size_t time = (size_t)columns->index[ROLE_TIME];
    size_t x = (size_t)columns->index[ROLE_X];
    double time_unit_s = time < row->count ? unit_in(row->items[time]) : 0;
    struct words words = split_words(x < row->count ? row->items[x] : (struct span){"", 0});
    if (time_unit_s > 0)
        columns->time_unit_s = time_unit_s;
    return time_unit_s > 0 || (words.count == 1 && strstr(FILLER_WORDS, words.items[0]));
}

static int find_column(struct span name, const struct cells *header)
{
    double number;
    for (size_t i = 0; i < header->count; i++)
        if (header->items[i].length == name.length &&
            strncasecmp(header->items[i].text, name.text, name.length) == 0)
            return (int)i;
    bool is_number = text_to_number(name.text, name.length, &number) && number >= 1 && number <= MAX_CELLS;
    return is_number && number == floor(number) ? (int)number - 1 : NO_COLUMN;
}

static bool assign(struct columns *columns, struct span role_name, int index, struct error *error)
{
    struct columns named = columns_from_header(&(struct cells){1, {role_name}});
    if (role_name.length == strlen("date") && span_starts_with(role_name, "date")) {
        columns->index[ROLE_DATE] = index;
        return true;
    }
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        if (named.index[role] == NO_COLUMN)
            continue;
        columns->index[role] = index;
        if (role == ROLE_X)
            columns->index[ROLE_LEFT] = NO_COLUMN;
        if (role == ROLE_ROUND)
            columns->index[ROLE_TIME] = NO_COLUMN;
        if (role == ROLE_TIME)
            columns->time_unit_s = named.time_unit_s;
        return true;
    }
    return error_set(
        error,
        "--columns knows time (or time_ms and the like), frame, date, id, x, y, left, top, width, "
        "height, right and bottom, but not \"%.*s\"",
        (int)role_name.length, role_name.text);
}

bool columns_apply_flag(struct columns *columns, const char *flag, const struct cells *header,
                        struct error *error)
{
    struct cells items;
    cells_split((struct span){flag, strlen(flag)}, strpbrk(flag, ",=") ? ',' : ' ', &items);
    if (!strchr(flag, '='))
        *columns = columns_none();
    for (size_t i = 0; i < items.count; i++) {
        struct span item = items.items[i];
        const char *equals = memchr(item.text, '=', item.length);
        int index = (int)i;
        if (equals) {
            struct span column =
                span_trim((struct span){equals + 1, (size_t)(item.text + item.length - equals - 1)});
            item = span_trim((struct span){item.text, (size_t)(equals - item.text)});
            index = find_column(column, header);
            if (index == NO_COLUMN)
                return error_set(error, "--columns: the table has no column \"%.*s\"", (int)column.length,
                                 column.text);
        }
        bool is_skipped = item.length == 0 || (item.length == 1 && strchr("-_", item.text[0]));
        if (!is_skipped && !assign(columns, item, index, error))
            return false;
    }
    return true;
}
