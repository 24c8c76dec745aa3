/* Saving and restoring a tracker. Pointers travel as indices, and lists in their order, since that decides
 * who is forgotten or admitted next. Statistics are left out. */
#include "server/track/tracker.h"

enum { TRACKER_VERSION = 3 };

#define S struct glide
static const struct layout GLIDE_LAYOUT =
    LAYOUT(S, FIELD(S, from), FIELD(S, to), TICKS_FIELD(S, sample_us), FIELD(S, interval_s));
#undef S

#define S struct hearing
static const struct layout HEARING_LAYOUT =
    LAYOUT(S, FIELD(S, has_sample), FIELD(S, sample), FIELD(S, step_px), FIELD(S, repeats),
           TICKS_FIELD(S, heard_tick), TICKS_FIELD(S, first_tick), FIELD(S, staged_in), FIELD(S, listed_in),
           FIELD(S, alive_in), FIELD(S, has_x), FIELD(S, has_y), FIELD(S, has_news), FIELD(S, staged));
#undef S

#define S struct channel
static const struct layout CHANNEL_LAYOUT =
    LAYOUT(S, FIELD(S, has_roll), FIELD(S, has_ended), FIELD(S, number), FIELD(S, last_number),
           TICKS_FIELD(S, last_tick));
#undef S

#define S struct sender
static const struct layout SENDER_LAYOUT =
    PART_LAYOUT(S, FIELD(S, address.host.bytes), FIELD(S, address.port), FIELD(S, name), FIELD(S, label),
                FIELD(S, inlet), TICKS_FIELD(S, heard_tick), FIELD(S, last_given_id), FIELD(S, stage_px));
static const struct layout SENDER_2_LAYOUT =
    PART_LAYOUT(S, FIELD(S, is_mapped), FIELD(S, is_on_line), FIELD(S, is_superseded),
                TICKS_FIELD(S, pause_ticks), FIELD(S, hops), FIELD(S, late_run), FIELD(S, late_number));
#undef S

#define S struct node
static const struct layout NODE_LAYOUT =
    PART_LAYOUT(S, FIELD(S, visitor), FIELD(S, source), FIELD(S, id), FIELD(S, raw_px),
                FIELD(S, filter.value), FIELD(S, filter.speed), FIELD(S, position_px), FIELD(S, previous_px),
                FIELD(S, velocity_px_s), FIELD(S, is_new), FIELD(S, predict_s), TICKS_FIELD(S, coast_ticks));
static const struct layout NODE_2_LAYOUT = PART_LAYOUT(S, FIELD(S, rest_px), TICKS_FIELD(S, still_ticks));
#undef S

static void archive_point(struct sender *sender, struct point *point, struct archive *archive)
{
    archive_value(archive, point->sighting.id);
    archive_records(archive, &GLIDE_LAYOUT, &point->sighting.glide, 1);
    archive_records(archive, &HEARING_LAYOUT, &point->heard, 1);
    point->is_used = archive_index(archive, point->is_used, 2);
    point->sighting.sender = sender;
    if (archive->version < 3 || !archive_index(archive, point->sighting.body != NULL, 2))
        return;
    if (!point->sighting.body)
        point->sighting.body = memory_zeroed(1, sizeof(struct body));
    archive_value(archive, point->sighting.has_new_body);
    body_archive(point->sighting.body, archive);
}

static void archive_table(struct sender *sender, struct archive *archive)
{
    struct point_table *table = &sender->table;
    table->touched = archive_index(archive, table->touched, MAX_IDS_PER_SENDER + 1);
    FOR_EACH_POINT (point, table)
        archive_point(sender, point, archive);

    size_t spare_count = archive_index(archive, table->touched - table->shown, table->touched + 1);
    if (!archive_is_loading(archive)) {
        for (struct point *point = TAILQ_FIRST(&table->spare); point; point = TAILQ_NEXT(point, spare_link))
            archive_index(archive, (size_t)(point - table->points), table->touched);
        return;
    }
    /* Each counts as spare until it is found in a node or in the line. */
    bool is_listed[MAX_IDS_PER_SENDER] = {0};
    for (size_t i = 0; i < spare_count + table->touched; i++) {
        size_t index = i < spare_count ? archive_index(archive, 0, table->touched) : i - spare_count;
        if (!is_listed[index])
            point_table_restore(table, &table->points[index]);
        is_listed[index] = true;
    }
}

static void archive_sender(struct tracker *tracker, size_t index, struct archive *archive)
{
    const struct show *show = tracker->show;
    struct sender *sender = archive_is_loading(archive) ? NULL : tracker->roster.senders[index];
    size_t dialect = 1 + archive_index(archive, sender ? sender->dialect->kind - 1U : 0, DIALECT_COUNT - 1);
    dialect += archive->version < 3 && dialect >= DIALECT_POSE && dialect < DIALECT_UNKNOWN;
    size_t source =
        archive_index(archive, sender ? (size_t)sender->source->number : 0, show->sources.count + 1);
    if (!sender)
        sender = tracker->roster.senders[index] = sender_create(
            DIALECTS[dialect], source ? show_source_at(show, source - 1) : &show->default_source,
            (struct address){0}, &tracker->nodes, (vec2){1, 1});
    archive_records(archive, &SENDER_LAYOUT, sender, 1);
    if (archive->version >= 2)
        archive_records(archive, &SENDER_2_LAYOUT, sender, 1);
    else
        sender->is_mapped = dialect == DIALECT_MAPPED;
    archive_records(archive, &CHANNEL_LAYOUT, sender->channels, MAX_CHANNELS);
    archive_table(sender, archive);
}

/* Returns NULL if what is restored makes no sense. */
static struct sighting *archive_sighting(struct tracker *tracker, struct sighting *sighting,
                                         struct archive *archive)
{
    size_t sender = 0;
    while (sighting && tracker->roster.senders[sender] != sighting->sender)
        sender++;
    sender = archive_index(archive, sender, tracker->roster.count);
    if (archive->in.failed)
        return NULL;
    struct point_table *table = &tracker->roster.senders[sender]->table;
    struct point *point = &table->points[archive_index(
        archive, sighting ? (size_t)((struct point *)sighting - table->points) : 0, table->touched)];
    archive->in.failed |= !sighting && (point->is_shown || !point->is_used);
    if (archive->in.failed)
        return NULL;
    if (!sighting)
        point_table_set_shown(table, point, true);
    return &point->sighting;
}

static void archive_node(struct tracker *tracker, struct node *node, struct archive *archive)
{
    archive_records(archive, &NODE_LAYOUT, node, 1);
    if (archive->version >= 2)
        archive_records(archive, &NODE_2_LAYOUT, node, 1);
    if (archive->version >= 3)
        body_archive(&node->body, archive);
    size_t count = archive_index(archive, node->sighting_count, node->visitor ? MAX_MERGED + 1 : 1);
    for (node->sighting_count = 0; node->sighting_count < count; node->sighting_count++) {
        struct sighting *sighting = archive_sighting(tracker, node->sightings[node->sighting_count], archive);
        if (!sighting)
            return;
        node->sightings[node->sighting_count] = sighting;
        sighting->node = node;
    }
}

static void archive_line(struct tracker *tracker, struct archive *archive)
{
    struct nodes *nodes = &tracker->nodes;
    size_t count = archive_index(archive, (size_t)nodes->waiting, (size_t)MAX_SENDERS * MAX_IDS_PER_SENDER);
    for (struct sighting *sighting = TAILQ_FIRST(&nodes->line); sighting;
         sighting = TAILQ_NEXT(sighting, queue))
        archive_sighting(tracker, sighting, archive);
    for (struct sighting *sighting;
         (size_t)nodes->waiting < count && (sighting = archive_sighting(tracker, NULL, archive));
         nodes->waiting++) {
        TAILQ_INSERT_TAIL(&nodes->line, sighting, queue);
        sighting->is_waiting = true;
    }
}

static bool archive_tracker(void *owner, struct archive *archive)
{
    struct tracker *tracker = owner;
    struct nodes *nodes = &tracker->nodes;
    archive_value(archive, nodes->entered);
    tracker->roster.count = archive_index(archive, tracker->roster.count, MAX_SENDERS + 1);
    for (size_t i = 0; i < tracker->roster.count; i++)
        archive_sender(tracker, i, archive);
    nodes->visible = 0;
    for (int slot = 0; slot < nodes->settings->max; slot++) {
        archive_node(tracker, &nodes->slots[slot], archive);
        nodes->visible += nodes->slots[slot].visitor != 0;
    }
    archive_line(tracker, archive);
    if (archive_is_loading(archive))
        nodes->left = nodes->entered - (uint64_t)nodes->visible;
    return true;
}

void tracker_snapshot(struct tracker *tracker, struct snapshot *snapshot)
{
    snapshot_section(snapshot, "tracker", TRACKER_VERSION, archive_tracker, tracker);
}
