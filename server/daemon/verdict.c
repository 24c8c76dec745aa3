#include "server/daemon/verdict.h"

#include "proto/base/random.h"
#include "proto/base/text.h"
#include "proto/os/clock.h"

#include <ctype.h>
#include <string.h>

enum { SECONDS_TO_HOLD = 2, TELLING_WORDS = 6 };

/* The figures in a sentence, and what it quotes at its end, change while its cause stays. */
static uint64_t kind_of(const char *sentence)
{
    uint64_t hash = 0;
    for (int words = 0; *sentence && words < TELLING_WORDS; words++) {
        size_t length = strcspn(sentence, " ");
        double number;
        if (!text_to_number(sentence, length - (length > 1 && ispunct((unsigned char)sentence[length - 1])),
                            &number))
            hash = hash_bytes(hash, sentence, length);
        sentence += length + (sentence[length] == ' ');
    }
    return hash;
}

/* A reason that the throttle holds back is tried again for as long as it stands. */
static void log_reasons(struct verdict *verdict, const struct sentences *reasons)
{
    struct standing now[HEALTH_MAX_SENTENCES];
    for (size_t i = 0; i < reasons->count; i++) {
        now[i] = (struct standing){kind_of(reasons->items[i].text)};
        bool has_held = !verdict->log_knows_unwell;
        for (size_t j = 0; j < verdict->reason_count; j++) {
            has_held |= verdict->reasons[j].kind == now[i].kind;
            now[i].is_logged |= verdict->reasons[j].kind == now[i].kind && verdict->reasons[j].is_logged;
        }
        if (verdict->is_unwell && has_held && !now[i].is_logged &&
            throttle_pass(&verdict->news, clock_now_us())) {
            log_warning("%s", reasons->items[i].text);
            now[i].is_logged = verdict->log_knows_unwell = true;
        }
    }
    verdict->reason_count = reasons->count;
    memcpy(verdict->reasons, now, reasons->count * sizeof *now);
    if (!verdict->is_unwell && verdict->log_knows_unwell)
        log_info("All is well again.");
    verdict->log_knows_unwell &= verdict->is_unwell;
}

bool verdict_review(struct verdict *verdict, const struct health *health)
{
    bool is_unwell = health->reasons.count > 0;
    verdict->seconds_in_doubt = is_unwell == verdict->is_unwell ? 0 : verdict->seconds_in_doubt + 1;
    if (verdict->seconds_in_doubt >= SECONDS_TO_HOLD) {
        verdict->is_unwell = is_unwell;
        verdict->seconds_in_doubt = 0;
    }
    log_reasons(verdict, &health->reasons);
    return is_unwell == verdict->is_unwell;
}
