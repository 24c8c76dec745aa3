#include "server/track/routing.h"

bool routing_applies(const struct show_source *source, const struct arrival *arrival)
{
    return source->inlet == arrival->inlet &&
           (!source->from.is_set || host_equal(source->from.host, arrival->from.host));
}

/* The daemon's own ports hear any host, unless each of their sources names one. */
static bool admits(const struct show *show, struct host host)
{
    bool is_limited = false;
    for (size_t i = 0; i < show->sources.count; i++) {
        const struct show_source *source = show_source_at(show, i);
        if (routing_applies(source, &(struct arrival){.from.host = host}))
            return true;
        is_limited |= source->inlet == 0;
    }
    return !is_limited || show_allows(show, host);
}

const struct show_source *routing_source_for(const struct show *show, enum dialect_kind dialect,
                                             const struct arrival *arrival)
{
    bool is_open = !arrival->inlet && (dialect == DIALECT_POINTER || admits(show, arrival->from.host));
    const struct show_source *best = is_open ? &show->default_source : NULL;
    int best_score = -1;
    for (size_t i = 0; i < show->sources.count && dialect != DIALECT_POINTER; i++) {
        const struct show_source *source = show_source_at(show, i);
        if (!routing_applies(source, arrival) ||
            (source->dialect != DIALECT_ANY && source->dialect != dialect))
            continue;
        /* A source with maps was written for those messages rather than these. */
        int score =
            4 * source->from.is_set + 2 * (source->dialect != DIALECT_ANY) + (source->maps.count == 0);
        if (score > best_score) {
            best = source;
            best_score = score;
        }
    }
    return best;
}

void routing_list_mapped(const struct show *show, const struct arrival *arrival,
                         const struct show_source **list)
{
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < show->sources.count; i++) {
            const struct show_source *source = show_source_at(show, i);
            if (source->maps.count > 0 && source->from.is_set == (pass == 0) &&
                routing_applies(source, arrival))
                *list++ = source;
        }
    }
    *list = NULL;
}
