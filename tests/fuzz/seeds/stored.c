/* What the daemon keeps on the disk, and texts that it reads back. */
#include "proto/stream/envelope.h"
#include "server/assets/wording.h"
#include "tests/fuzz/seeds/seeds.h"

#include <string.h>

static void add_envelope(struct buffer *out, uint32_t type, const void *body, size_t size)
{
    size_t mark = envelope_begin(out, type);
    buffer_bytes(out, body, size);
    envelope_end(out, mark);
}

void seed_state(void)
{
    static const char listed[] = "\0\0\0\0\0\0\0\1a.png";
    static const char changes[] = "12345678<show><scene/></show>";
    copy_files("state", FIXTURES "/ledger-*.json", "0");
    struct buffer bytes = {0};
    for (size_t size = 0; size <= sizeof listed; size += sizeof listed) {
        buffer_u8(&bytes, '1');
        add_envelope(&bytes, 1, listed, size);
        buffer_printf(&bytes, "<show><scene/></show>");
        save("state", &bytes);
    }
    buffer_printf(&bytes, "2\1");
    add_envelope(&bytes, load_u32((const uint8_t *)"SHOW"), changes, strlen(changes));
    add_envelope(&bytes, load_u32((const uint8_t *)"CTRL"), "/scoot/next", sizeof "/scoot/next");
    add_envelope(&bytes, load_u32((const uint8_t *)"NOTE"), "Hm.", 3);
    save("state", &bytes);
    save_text("state", "30000000000000001 1 2\n0000000000000003 2 2\n");
}

void seed_texts(void)
{
    struct buffer bytes = {0};
    wording_name(&(struct wording){"Hi", "Sans", 0, 9, 99, 20, 100}, &bytes);
    save("texts", &bytes);
    save_text("texts", "0:12(3): error: x\n#version 120\nfloat sign(float x);");
    save_text("texts", "rtsp://ann@localhost:554/a?passwd=");
    save_text("texts", "<svg><image href='data:,'/><image x='1' xlink:href = \"a.png\"/></svg>");
    buffer_bytes(&bytes, "RIFF\4\0\0\0WEBP", 12);
    save("texts", &bytes);
}
