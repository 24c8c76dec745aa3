/* Saving and restoring a tracker. Pointers travel as indices, and lists in their order, since that decides
 * who is forgotten or admitted next. */
#include "server/track/tracker.h"

static void archive_point(struct sender *sender, struct point *point, struct archive *archive)
{
    archive_field(archive, point->sighting.id);
    archive_field(archive, point->sighting.glide);
    archive_field(archive, point->heard);
    struct hearing *heard = &point->heard;
    bool *flags[] = {&heard->has_sample, &heard->has_x, &heard->has_y, &heard->has_news};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        archive_check_bool(archive, flags[i]);
    archive_check_range(archive, heard->heard_tick);
    archive_check_range(archive, heard->first_tick);
    archive_check_range(archive, point->sighting.glide.sample_us);
    point->is_used = archive_index(archive, point->is_used, 2);
    point->sighting.sender = sender;
}

static void archive_table(struct sender *sender, struct archive *archive)
{
    struct point_table *table = &sender->table;
    table->touched = archive_index(archive, table->touched, MAX_IDS_PER_SENDER + 1);
    FOR_EACH_POINT (point, table)
        archive_point(sender, point, archive);

    size_t spare_count = archive_index(archive, table->touched - table->shown, table->touched + 1);
    if (archive->out) {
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
    struct sender *sender = archive->out ? tracker->senders[index] : NULL;
    size_t dialect = 1 + archive_index(archive, sender ? sender->dialect->kind - 1U : 0, DIALECT_COUNT - 1);
    size_t source =
        archive_index(archive, sender ? (size_t)sender->source->number : 0, show->sources.count + 1);
    if (!sender)
        sender = tracker->senders[index] = sender_create(
            DIALECTS[dialect], source ? show_source_at(show, source - 1) : &show->default_source,
            (struct address){0}, &tracker->nodes, (vec2){1, 1});
    archive_fields(archive, sender, address, table);
    sender->name[MAX_SENDER_NAME - 1] = sender->label[MAX_LABEL_BYTES - 1] = '\0';
    archive_check_range(archive, sender->heard_tick);
    for (struct channel *channel = sender->channels; channel < sender->channels + MAX_CHANNELS; channel++) {
        archive_check_bool(archive, &channel->has_roll);
        archive_check_bool(archive, &channel->has_ended);
        archive_check_range(archive, channel->last_tick);
    }
    archive_table(sender, archive);
}

/* Returns NULL if what is restored makes no sense. */
static struct sighting *archive_sighting(struct tracker *tracker, struct sighting *sighting,
                                         struct archive *archive)
{
    size_t sender = 0;
    while (sighting && tracker->senders[sender] != sighting->sender)
        sender++;
    sender = archive_index(archive, sender, tracker->sender_count);
    if (archive->in.failed)
        return NULL;
    struct point_table *table = &tracker->senders[sender]->table;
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
    archive_fields(archive, node, visitor, sighting_count);
    archive_check_bool(archive, &node->is_new);
    archive_check_range(archive, node->coast_ticks);
    node->source[MAX_LABEL_BYTES - 1] = '\0';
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

void tracker_archive(struct tracker *tracker, struct archive *archive)
{
    struct nodes *nodes = &tracker->nodes;
    archive_fields(archive, tracker, packets, last_accepted);
    archive_field(archive, nodes->entered);
    archive_field(archive, nodes->left);
    archive_field(archive, nodes->overflow);
    tracker->sender_count = archive_index(archive, tracker->sender_count, MAX_SENDERS + 1);
    for (size_t i = 0; i < tracker->sender_count; i++)
        archive_sender(tracker, i, archive);
    nodes->visible = 0;
    for (int slot = 0; slot < nodes->settings->max; slot++) {
        archive_node(tracker, &nodes->slots[slot], archive);
        nodes->visible += nodes->slots[slot].visitor != 0;
    }
    archive_line(tracker, archive);
}
