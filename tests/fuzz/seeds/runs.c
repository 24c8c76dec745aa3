/* Shows, and the streams, recordings and replies that come of running them. */
#include "proto/os/file.h"
#include "proto/stream/encoder.h"
#include "proto/stream/reply.h"
#include "server/record/journal.h"
#include "server/world/script/freezer.h"
#include "tests/fuzz/seeds/seeds.h"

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
void seed_later_batches(void)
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

void seed_shows(void)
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

void seed_script_state(void)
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

/* No mutation of the file itself would pass its checksums. */
void seed_release_1(void)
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

void seed_replies(void)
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
