/* fuzz_seeds FOLDER: writes each fuzzer's first inputs in FOLDER/NAME, from the fixtures and with the
 * product's own writers, so that they follow the formats as those change. */
#include "proto/os/file.h"
#include "proto/stream/encoder.h"
#include "proto/stream/reply.h"
#include "proto/wire/sensor.h"
#include "server/assets/wording.h"
#include "server/record/journal.h"
#include "server/world/script/freezer.h"
#include "tests/fuzz/fuzz.h"
#include "tools/feed/voice.h"

#include <glob.h>
#include <string.h>

enum { CLASSIC_LAYERS = 9 };
static const char *const LAYERS[] = {
    "<tiles columns='3' rows='2' image='a.png'/>",
    "<swarm count='5' walls='wrap' sprite='a.jpg'/>",
    "<flinch count='4'><object at='9 9' size='8' color='#f00'/></flinch>",
    "<eye count='2' size='30' cell='20'/>",
    "<wave count='1' points='5'/>",
    "<wells count='3' size='9' trail='0.1'/>",
    "<orbits count='3' size='4' sun-size='9' trail='0.1'><body at='9 9' velocity='1 2'/></orbits>",
    "<ragdoll><figure at='30 9' size='20'/><rope at='5 5' to='20 5'/><ball at='9 9' size='5'/></ragdoll>",
    "<halos size='20'/>",
    "<flock count='5' size='9'/><bodies/>",
    "<ripples cells='1000' bed='none' rain='60'/>",
    "<smoke cells='1000'/>",
    "<image file='a.png'/><text size='9'>A {{</text><video file='a.mp4'/><sound file='a.wav'/>",
    "<shader file='a.fs'/><trails/><bloom/>",
    "<script file='a.lua'/><links/>",
};

static const char *const EXTRAS[] = {
    "",
    "<screen name='s' region='0 0 40 36' blend='0 0 8 0' rotate='90' corners='0,0 1,0.1 1,1 0,1'>"
    "<cover points='0,0 9,0 9,9'/></screen>",
    "<idle after='0' ghosts='2'/><playlist seconds='0.1' fade='1'/><scene name='b'/>"
    "<zone name='z' points='0,0 60,0 60,30'/><open days='mon-fri' from='09:00' to='17:00'/>",
    "<closed dates='12-25 2027-08-01..2027-08-15'/><variable name='v'/><light name='l' to='sacn:localhost' "
    "layout='drgbw'/>"
    "<projector name='p' pjlink='localhost:1'/><on event='trigger' name='t'><next/><reset/></on>"
    "<source lidar='rplidar:/dev/a'><place facing='9'/></source><source camera='rtsp://a@localhost/a'/>"
    "<on event='enter'><sound file='a.wav'/><add variable='v'/><osc address='/a' args='1 {v}'/><trigger "
    "name='t'/>"
    "<set address='lights/*/color' value='#f80' over='1'/><wait seconds='0.02'/><go scene='a'/></on>",
};

static const char *folder;

/* Empties `bytes`. */
static void save(const char *fuzzer, struct buffer *bytes)
{
    static int number;
    struct buffer path = {0};
    struct error error;
    buffer_printf(&path, "%s/%s", folder, fuzzer);
    bool ok = folder_make(buffer_text(&path), 0777, &error);
    buffer_printf(&path, "/%03d", number++);
    FILE *file = fopen(buffer_text(&path), "we");
    ok = ok && file && fwrite(bytes->data, 1, bytes->size, file) == bytes->size;
    ok = file && fclose(file) == 0 && ok;
    assert(ok);
    buffer_free(&path);
    buffer_free(bytes);
}

static void copy_files(const char *fuzzer, const char *pattern, const char *prefix)
{
    glob_t found;
    int status = glob(pattern, 0, NULL, &found);
    assert(status == 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct buffer bytes = {0};
        struct error error;
        buffer_printf(&bytes, "%s", prefix);
        bool is_read = file_read(found.gl_pathv[i], MAX_SHOW_BYTES, &bytes, &error);
        assert(is_read);
        save(fuzzer, &bytes);
    }
    globfree(&found);
}

/* The same packets in each form that a fuzzer takes. */
struct packets {
    uint8_t host;
    struct buffer parts, stream;
};

static void save_framed(const char *before, const uint8_t *data, size_t size, const char *after)
{
    struct buffer bytes = {0};
    buffer_printf(&bytes, "\x10%s", before);
    buffer_bytes(&bytes, data, size);
    buffer_printf(&bytes, "%s", after);
    save("framing", &bytes);
}

static void add_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct packets *packets = context;
    buffer_u8(&packets->parts, (uint8_t)((unsigned)format | (unsigned)packets->host << FUZZ_HOST_SHIFT));
    buffer_u8(&packets->parts, 3);
    buffer_bytes(&packets->parts, data, size);
    buffer_printf(&packets->parts, FUZZ_DIVIDER);

    if (packets->stream.size == 0) {
        buffer_u8(&packets->stream, format == PACKET_XML ? 0x11 : 0x10);
        save_framed("", data, size, "");
        save_framed("\xc0", data, size, "\xc0");
        save_framed("HTTP/1.1 101 Switching Protocols\r\n\r\n\x82\x14", data, size, "");
    }
    if (format == PACKET_OSC)
        buffer_u32(&packets->stream, (uint32_t)size);
    buffer_bytes(&packets->stream, data, size);
}

static void save_packets(struct packets *packets)
{
    save("dialects", &packets->parts);
    save("framing", &packets->stream);
}

static void say_frame(struct voice *voice, int frame)
{
    struct position people[] = {{1, {0.3f + 0.01f * (float)frame, 0.5f}}, {2 + frame / 2, {0.7f, 0.2f}}};
    voice_say(voice, &(struct positions){people, COUNT_OF(people)});
}

static void seed_dialects(void)
{
    char names[] = VOICE_NAMES;
    for (char *name = strtok(names, ", "); name; name = strtok(NULL, ", ")) {
        struct packets packets = {0};
        struct voice voice;
        struct error error;
        if (strcmp(name, "or") == 0 || !voice_init(&voice, name, add_packet, &packets, &error))
            continue;
        for (int frame = 0; frame < 3; frame++, packets.host = frame == 2 ? 2 : 0)
            say_frame(&voice, frame);
        voice_farewell(&voice);
        voice_free(&voice);
        save_packets(&packets);
    }
}

static void seed_maps_and_control(void)
{
    static const struct {
        const char *address, *types;
        union osc_value values[7];
    } messages[] = {
        {"/points", "ffff", {{.f = 0.1f}, {.f = 0.2f}, {.f = 0.6f}, {.f = 0.7f}}},
        {"/planar", "iff", {{.i = 1}, {.f = 0.2f}, {.f = 0.6f}}},
        {"/blob/7", "fffi", {{.f = 0.1f}, {.f = 0}, {.f = 0.6f}, {.i = 1}}},
        {"/a/x1", "f", {{.f = 0.5f}}},
        {"/scoot/pointer", "ff", {{.f = 0.5f}, {.f = 0.5f}}},
        {"/scoot/target", "ff", {{.f = 5}, {.f = 5}}},
        {"/scoot/scene", "s", {{.s = "b"}}},
        {"/scoot/blackout", "s", {{.s = "yes"}}},
        {"/scoot/live/scenes/*/flinch/force", "ff", {{.f = 9}, {.f = 0.1f}}},
        {"/scoot/trigger/t", ""},
        {"/scoot/nodes/max", "i", {{.i = 1}}},
        {"/scoot/stage/width", "s", {{.s = "99"}}},
        {"/scoot/sources/maps/coast", "f", {{.f = 1}}},
        {"/scoot/scenes/a/flinch/force", "f", {{.f = 9}}},
        {"/scoot/remove", "s", {{.s = "/scoot/sources/maps"}}},
        {"/scoot/add",
         "sssss",
         {{.s = "/scoot/zones"}, {.s = "name"}, {.s = "z"}, {.s = "points"}, {.s = "0,0 9,0 9,9"}}},
    };
    static const char blob[] = "<blobs><blob id='1' x='0.5' y='0.5'/><blob x='0.1' y='0.2'/></blobs>";
    for (size_t i = 0; i < COUNT_OF(messages); i++) {
        struct packets packets = {.host = 1};
        struct packet_writer writer = {i % 2 ? PACKET_XML : PACKET_OSC, add_packet, &packets};
        add_packet(&packets, PACKET_XML, (const uint8_t *)blob, sizeof blob - 1);
        packets.host = strstr(messages[i].address, "/scoot") ? 0 : 1;
        packet_write(&writer, messages[i].address, messages[i].types, messages[i].values);
        packet_flush(&writer);
        packet_writer_free(&writer);
        save_packets(&packets);
    }
}

/* One short run of a show, as a renderer and a recorder would get it. */
struct run {
    struct engine *engine;
    struct buffer stream;
    struct journal journal;
    bool is_recording;
};

/* A stream may lack an image, and mutations would be lost in a large one. */
static void add_chunk(void *context, struct chunk *chunk)
{
    if (load_u32(chunk->bytes.data) != STREAM_IMAGE || chunk->bytes.size < 4096)
        buffer_bytes(context, chunk->bytes.data, chunk->bytes.size);
}

static void take_packet(void *context, enum packet_format format, const uint8_t *data, size_t size)
{
    struct run *run = context;
    struct input input = {.packet = {format, {HOST_LOOPBACK}, data, size}};
    if (run->is_recording)
        journal_write_input(&run->journal, run->engine->tick, &input);
    engine_input(run->engine, &input, &(struct fault){0});
}

static void fold_zeros(struct reader in, struct buffer *out)
{
    static const uint8_t row[FUZZ_ROW_BYTES];
    while (in.left > 0) {
        uint8_t rows = 0;
        for (; rows < UINT8_MAX && in.left >= sizeof row && memcmp(in.at, row, sizeof row) == 0; rows++)
            reader_bytes(&in, sizeof row);
        if (rows > 0)
            buffer_printf(out, FUZZ_ZEROS);
        buffer_u8(out, rows > 0 ? rows : reader_u8(&in));
    }
}

static void save_records(struct buffer *records)
{
    struct buffer parts = {0};
    struct reader in = reader_over(records->data, records->size);
    for (struct envelope record; envelope_read(&in, &record);) {
        buffer_u32(&parts, record.type);
        fold_zeros(record.body, &parts);
        buffer_printf(&parts, FUZZ_DIVIDER);
    }
    save("recording", &parts);
}

/* Every column, and batches that grow. */
static void seed_later_batches(void)
{
    static const float numbers[MAX_NODES] = {1, 9, 4, 0.5f, 7, 2};
    struct batch batches[] = {
        {{.size_px = {3, 3}},
         {1, numbers, numbers, .angle = numbers, .size = numbers, .red = numbers, .frame = numbers},
         .capacity = 6},
        {{SHAPE_FIELD, .run = 3, .picture = {0, 0, 9, 9}, .relief = {0.5f, 1, 1, 1, 9}},
         {6, .value = numbers}}};
    struct sheet sheet = {1, 1, .batches = batches, .batch_count = COUNT_OF(batches)};
    struct frame frame = {0, {10, 10}, 1, .nodes = {MAX_NODES, numbers, numbers, numbers}, {&sheet}, {1}, 1};
    struct encoder *encoder = encoder_create();
    struct peer peer = {ABLE_ALL};
    struct buffer stream = {0};
    for (; frame.tick < 3; frame.tick++, sheet.id++, batches->points.count++) {
        encoder_advance(encoder, &frame);
        encoder_send(encoder, &peer, (struct sink){add_chunk, &stream});
    }
    save("stream", &stream);
    encoder_destroy(encoder);
}

static void seed_run(struct show *show, const char *dialect, bool is_classic)
{
    struct error error;
    struct run run = {engine_create(show, (struct engine_config){SIMD_SCALAR}, &error)};
    struct encoder *encoder = encoder_create();
    struct peer peer = {show->screens.count > 0 || !is_classic ? ABLE_ALL : 0};
    struct voice voice;
    voice_init(&voice, dialect, take_packet, &run, &error);
    run.engine->aids = (struct aids){.shows_test_card = show->screens.count > 0};
    for (int frame = 0; frame < 4; frame++) {
        /* By now the snapshot has senders and nodes in it. */
        if (frame == 2) {
            run.is_recording = true;
            journal_write_time(&run.journal, run.engine->tick, (struct wall_time){0});
            journal_write_head(&run.journal, run.engine->tick, (struct segment_head){ENGINE_REVISION});
            journal_write_state(&run.journal, run.engine);
            journal_write_input(&run.journal, run.engine->tick, &(struct input){.kind = INPUT_CLOCK});
        }
        say_frame(&voice, frame);
        engine_tick(run.engine);
        struct frame picture = engine_frame(run.engine);
        encoder_advance(encoder, &picture);
        encoder_send(encoder, &peer, (struct sink){add_chunk, &run.stream});
        encoder_send_assets(encoder, &peer, 300, (struct sink){add_chunk, &run.stream});
    }
    journal_write_hash(&run.journal, run.engine);
    save("stream", &run.stream);
    save_records(&run.journal.records);
    journal_free(&run.journal);
    voice_free(&voice);
    encoder_destroy(encoder);
    engine_destroy(run.engine);
}

static void seed_shows(void)
{
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++) {
        struct buffer xml = {0};
        buffer_printf(
            &xml, "<show><stage width='64' height='36'/><nodes max='2'/><scene name='a'>%s</scene>%s</show>",
            LAYERS[i], EXTRAS[i % COUNT_OF(EXTRAS)]);
        struct show *show = fuzz_read_show(reader_over(xml.data, xml.size), (struct reader){0});
        assert(show && fuzz_is_small(show));
        seed_run(show, (const char *[]){"osc", "tuio", "pose", "outline"}[(i + 1) % 4], i < CLASSIC_LAYERS);
        save("show", &xml);
    }
}

static void seed_script_state(void)
{
    struct buffer bytes = {0};
    file_read(FIXTURES "/state.lua", MAX_SHOW_BYTES, &bytes, NULL);
    struct engine *engine = fuzz_start_script(reader_over(bytes.data, bytes.size));
    for (int tick = 0; tick < 5; tick++)
        engine_tick(engine);
    buffer_printf(&bytes, FUZZ_DIVIDER);
    freezer_save(&fuzz_script_of(engine)->box, &bytes);
    save("script", &bytes);
    engine_destroy(engine);
}

static void write_ldrobot_packet(unsigned degrees, struct buffer *out)
{
    unsigned first = degrees % 360 * 100;
    unsigned last = (degrees + 22) % 360 * 100;
    uint8_t packet[47] = {
        0x54, 0x2c, [4] = (uint8_t)first, (uint8_t)(first >> 8), [42] = (uint8_t)last, (uint8_t)(last >> 8)};
    uint8_t *crc = &packet[sizeof packet - 1];
    memset(packet + 6, 9, 36);
    for (size_t bit = 0; bit < 8 * (sizeof packet - 1); bit++)
        *crc = (uint8_t)(*crc << 1 ^ ((*crc ^ packet[bit / 8] << bit % 8) & 0x80 ? 0x4d : 0));
    buffer_bytes(out, packet, sizeof packet);
}

static void seed_sensors(void)
{
    struct buffer bytes = {0};
    buffer_printf(&bytes,
                  "0time,angle,step,ranges\n0,0,0.02,4,4,4,4\n0.1,0,0.02,1,1,0,4\n0.2,0,0.02,4,1,1,4\n");
    save("sensor", &bytes);
    buffer_printf(&bytes, "1MD0000000201000\n99b\n00000\n1Dh1Dh1DhG\n\n");
    save("sensor", &bytes);
    buffer_u8(&bytes, '2');
    for (unsigned degrees = 0; degrees < 400; degrees += 4)
        buffer_bytes(&bytes, (uint8_t[]){0x3e, 1, (uint8_t)(degrees % 360 / 2), 0, 20}, 5);
    save("sensor", &bytes);
    buffer_u8(&bytes, '3');
    for (unsigned degrees = 0; degrees < 400; degrees += 24)
        write_ldrobot_packet(degrees, &bytes);
    save("sensor", &bytes);
    buffer_printf(
        &bytes,
        "9QT\n00P\n\n" FUZZ_DIVIDER
        "PP\n00P\nDMIN:20;4\nDMAX:5600;_\nARES:1024;\\\nAMIN:44;7\nAMAX:725;o\nAFRT:384;6\n\n" FUZZ_DIVIDER);
    save("sensor", &bytes);
    buffer_bytes(&bytes, ":\xa5\x5a\x03\0\0\0\x06\0\0\0", 11);
    save("sensor", &bytes);
}

static void save_text(const char *fuzzer, const char *text)
{
    struct buffer bytes = {0};
    buffer_printf(&bytes, "%s", text);
    save(fuzzer, &bytes);
}

static void keep_packet(void *bytes, enum packet_format format, const uint8_t *data, size_t size)
{
    buffer_bytes(bytes, data, size);
}

static void seed_equipment(void)
{
    save_text("equipment",
              "1PJLINK 1 498e4a67\r%1POWR=0\r%1POWR=OK\r%1POWR=3\r%1ERST=010020\r%1LAMP=99 1 7 0\r");
    save_text("equipment", "0PJLINK 0\r%1POWR=ERR4\rPJLINK ERRA\r");
    struct buffer bytes = {0};
    struct packet_writer writer = {PACKET_OSC, keep_packet, &bytes};
    buffer_u8(&bytes, '2');
    sensor_write_state(&writer, "it is dark", 10, (vec2[]){{1, 2}, {3, 4}}, 2);
    packet_writer_free(&writer);
    save("equipment", &bytes);
}

static void add_envelope(struct buffer *out, uint32_t type, const void *body, size_t size)
{
    size_t mark = envelope_begin(out, type);
    buffer_bytes(out, body, size);
    envelope_end(out, mark);
}

static void seed_state(void)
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

static void seed_texts(void)
{
    struct buffer bytes = {0};
    wording_name(&(struct wording){"Hi", "Sans", 0, 9, 99, 20, 100}, &bytes);
    save("texts", &bytes);
    save_text("texts", "0:12(3): error: x\n#version 120\nfloat sign(float x);");
    save_text("texts", "rtsp://ann@localhost:554/a?passwd=");
}

/* Points that no voice has. */
static void seed_bodies(void)
{
    static const char *const heads[][2] = {{"/mediapipe/pose", "i"}, {"/TSPS/personUpdated/", "iii"}};
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        char types[3 + 4 * 33 + 1] = "";
        union osc_value values[sizeof types];
        size_t lead = strlen(heads[i][1]);
        for (size_t j = 0; j < lead + (i ? 17 + 8 : 4 * 33); j++) {
            types[j] = j < lead ? 'i' : 'f';
            values[j] =
                j < lead ? (union osc_value){.i = 1} : (union osc_value){.f = 0.5f + (float)(j % 7) / 20};
        }
        struct packets packets = {0};
        struct packet_writer writer = {PACKET_OSC, add_packet, &packets};
        packet_write(&writer, heads[i][0], types, values);
        packet_flush(&writer);
        packet_writer_free(&writer);
        save_packets(&packets);
    }
}

/* No mutation of the file itself would pass its checksums. */
static void seed_release_1(void)
{
    struct segment_reader reader = {0};
    struct buffer records = {0};
    bool is_open = segment_open(&reader, FIXTURES "/recording-1.scoot", NULL);
    assert(is_open);
    for (struct record record; segment_next(&reader, &record) == SEGMENT_RECORD;) {
        size_t mark = envelope_begin(&records, record.type);
        buffer_u64(&records, (uint64_t)record.tick);
        buffer_bytes(&records, record.body.at, record.body.left);
        envelope_end(&records, mark);
    }
    save_records(&records);
    buffer_free(&records);
    segment_reader_free(&reader);
}

static void seed_replies(void)
{
    struct buffer bytes = {0};
    reply_write(&(struct reply){STREAM_SEEN, .frames_seen = 3}, &bytes);
    reply_write(&(struct reply){STREAM_POINTER, .pointer = {true, {0.5f, 0.5f}}}, &bytes);
    reply_write(&(struct reply){STREAM_REPORT, .report = {64, 36, 60, 2.5, "left", "HDMI"}}, &bytes);
    reply_write(&(struct reply){STREAM_ABLE, .abilities = ABLE_ALL}, &bytes);
    reply_write(&(struct reply){STREAM_HAVE, .assets = {{1, 3}, 2}}, &bytes);
    reply_write(&(struct reply){STREAM_REMARK, .says = {1, {true, "No."}}}, &bytes);
    reply_write(&(struct reply){STREAM_SHOT, .shot = {0, 4, reader_over("JFIF", 4)}}, &bytes);
    reply_write(&(struct reply){STREAM_GOODBYE}, &bytes);
    save("stream", &bytes);
}

/* Each request comes after a subscription, and before a look at what it did. */
static void seed_web(void)
{
    static const struct {
        uint8_t flags;
        const char *path, *query, *body;
    } requests[] = {
        {0, "/", "HOST_INFO", ""},
        {0, "/scoot/scenes/a/flinch/force", "VALUE", ""},
        {0, "/scoot/zones/door/", "", ""},
        {0, "/metrics", "", ""},
        {0, "/api/view", "", ""},
        {0, "/api/history", "", ""},
        {FUZZ_WEB_HTML, "/console/main.js", "", ""},
        {FUZZ_WEB_HTML | FUZZ_WEB_LINK | FUZZ_WEB_REMOTE, "/console/", "", ""},
        {0, "/api/report.csv", "", ""},
        {0, "/api/picture", "1", ""},
        {0, "/api/image", "0000000000000001", ""},
        {FUZZ_WEB_POST, "/api/learn", "", "{\"number\": 1}"},
        {FUZZ_WEB_POST, "/api/undo", "", ""},
        {FUZZ_WEB_POST, "/api/save", "", ""},
        {FUZZ_WEB_POST, "/api/revert", "", ""},
        {FUZZ_WEB_POST, "/api/control", "", "{\"/scoot/nodes/merge\": 99, \"/scoot/pointer\": [0.5, 0.5]}"},
        {FUZZ_WEB_POST, "/api/control", "", "{\"/scoot/scene\": \"b\", \"/scoot/target\": [5, 5]}"},
        {FUZZ_WEB_POST | FUZZ_WEB_REMOTE, "/api/control", "",
         "{\"/scoot/add\": [\"/scoot/zones\", \"name\", \"z\", \"points\", \"0,0 9,0 9,9\"]}"},
        {FUZZ_WEB_POST, "/api/fit", "",
         "[{\"from\": [0, 0], \"to\": [0, 0]}, {\"from\": [1, 0], \"to\": [9, 1]},"
         " {\"from\": [1, 1], \"to\": [8, 7]}, {\"from\": [0, 1], \"to\": [1, 9]}]"},
        {FUZZ_WEB_SOCKET, "/", "", "{\"COMMAND\": \"IGNORE\", \"DATA\": \"/scoot/nodes/merge\"}"},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        struct buffer bytes = {0};
        buffer_u8(&bytes, FUZZ_WEB_SOCKET);
        buffer_printf(&bytes,
                      "/\n\n\n\n\n{\"COMMAND\": \"LISTEN\", \"DATA\": \"/scoot/nodes/merge\"}" FUZZ_DIVIDER);
        buffer_u8(&bytes, requests[i].flags);
        buffer_printf(&bytes, "%s\n%s\ngallery:80\nhttp://gallery:80\n%s\n%s" FUZZ_DIVIDER, requests[i].path,
                      requests[i].query, requests[i].flags & FUZZ_WEB_REMOTE ? FUZZ_TOKEN : "",
                      requests[i].body);
        buffer_u8(&bytes, 0);
        buffer_printf(&bytes, i % 2 ? "/api/status" : "/scoot/scenes");
        save("web", &bytes);
    }
}

int main(int argc, char **argv)
{
    assert(argc == 2);
    folder = argv[1];
    seed_later_batches();
    seed_dialects();
    seed_maps_and_control();
    seed_shows();
    seed_script_state();
    copy_files("script", SCOOT_SOURCE_DIR "/server/shows/*/*.lua", "");
    seed_sensors();
    seed_equipment();
    seed_state();
    seed_texts();
    seed_bodies();
    seed_release_1();
    seed_replies();
    seed_web();
    copy_files("show", SCOOT_SOURCE_DIR "/server/shows/*.xml", "");
    copy_files("show", SCOOT_SOURCE_DIR "/server/shows/*/show.xml", "");
    copy_files("show", FIXTURES "/*.[pj][np]g",
               "<show><scene><tiles image='a' columns='2'/></scene></show>" FUZZ_DIVIDER);
    copy_files("show", SCOOT_SOURCE_DIR "/server/*/*/*.fs",
               "<show><scene><shader file='a'/></scene></show>" FUZZ_DIVIDER);
    copy_files("stream", FIXTURES "/stream-*.bin", "");
    copy_files("recording", FIXTURES "/recording-*.scoot", "");
    /* The first byte chooses no flags. */
    copy_files("logs", FIXTURES "/logs/*", " ");
    save_text("logs", " \x85\x85\x85");
    struct buffer wide = {0};
    buffer_bytes(&wide, " \xff\xfex\0,\0y\0\n\0001\0,\0002\0", 17);
    save("logs", &wide);
    return EXIT_SUCCESS;
}
