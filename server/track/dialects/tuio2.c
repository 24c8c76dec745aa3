/* TUIO 2.0. A round opens with `frm` and closes with `alv`; a long one repeats `frm` in each part, and has
 * `alv` only in the last. A token and its bounds share one id, and are one node. */
#include "server/track/dialect.h"

static void translate_component(struct translation *t, size_t x)
{
    translate_report(
        t, translate_point(t, REPORT_STAGED, translate_at(t, 0), translate_at(t, x), translate_at(t, x + 1)));
}

static bool has_id(const struct translation *t)
{
    return translate_at(t, 0) && translate_at(t, 0)->is_number && fabs(translate_at(t, 0)->number) < 0x1p53;
}

static bool translate(struct translation *t)
{
    if (translate_is(t, "tuio2/ptr") || translate_is(t, "tuio2/tok")) {
        translate_component(t, 3);
    } else if (translate_is(t, "tuio2/bnd")) {
        translate_component(t, 1);
    } else if ((translate_is(t, "tuio2/ocg") || translate_is(t, "tuio2/chg")) && has_id(t)) {
        translate_outline(t, (int64_t)translate_at(t, 0)->number, 1);
    } else if (translate_is(t, "tuio2/frm")) {
        const struct argument *source = translate_at(t, 3);
        if (source && source->text)
            translate_report(t, (struct report){.kind = REPORT_NAME, .name = source->text});
        translate_report(t, (struct report){.kind = REPORT_ROUND_NUMBER,
                                            .id = (uint32_t)translate_id(t, translate_at(t, 0))});
    } else if (translate_is(t, "tuio2/alv")) {
        translate_say(t, REPORT_ROLL_CALL);
        translate_roll(t, 0, 0);
        translate_say(t, REPORT_ROUND_END);
    } else {
        return false;
    }
    return true;
}

const struct dialect TUIO2_DIALECT = {DIALECT_TUIO2,          "tuio2",
                                      .keeps_its_port = true, .timeout_s = 5,
                                      .speaks_for_all = true, .translate = translate};
