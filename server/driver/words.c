#include "server/driver/words.h"

#include "server/assets/typeset.h"

enum { PREVIEW_SIDE_PX = 512 };

void words_set(struct word_order *order)
{
    order->pictures.load = typeset_load;
    for (struct reader in = reader_over(order->list.data, order->list.size); in.left > 0;) {
        reader_u64(&in);
        struct asset *picture = (struct asset *)assets_get(&order->pictures, reader_text(&in), USE_AS_PICTURE,
                                                           &(struct error){""});
        /* Only the console looks at one that no show holds. */
        if (picture && picture->holders == 1)
            bitmap_reduce(&picture->preview, PREVIEW_SIDE_PX);
    }
}

void words_set_now(struct engine *engine)
{
    struct word_order order = {0};
    engine_order_words(engine, &order);
    words_set(&order);
    engine_take_words(engine, &order);
    word_order_free(&order);
}
