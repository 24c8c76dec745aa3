/* A segment through the replayer. No mutation survives a block's checksum, so an input without the signature
 * is taken for records, a part each, and packed here. */
#include "server/record/replayer.h"
#include "tests/fuzz/fuzz.h"

#include <string.h>
#include <zstd.h>

enum { MAX_TICKS = 12 };

static void pack_block(struct buffer *records, struct buffer *segment)
{
    static ZSTD_CCtx *compressor;
    if (!compressor) {
        compressor = ZSTD_createCCtx();
        ZSTD_CCtx_setParameter(compressor, ZSTD_c_checksumFlag, 1);
    }
    size_t room = ZSTD_compressBound(records->size);
    size_t size =
        ZSTD_compress2(compressor, buffer_extend(segment, room), room, records->data, records->size);
    assert(!ZSTD_isError(size));
    segment->size -= room - size;
    records->size = 0;
}

static void unfold_zeros(struct reader in, struct buffer *out)
{
    for (const uint8_t *word; (word = memmem(in.at, in.left, FUZZ_ZEROS, strlen(FUZZ_ZEROS)));) {
        size_t plain = (size_t)(word - in.at);
        buffer_bytes(out, reader_bytes(&in, plain + strlen(FUZZ_ZEROS)), plain);
        size_t zeros = (size_t)reader_u8(&in) * FUZZ_ROW_BYTES;
        memset(buffer_extend(out, zeros), 0, zeros);
    }
    buffer_bytes(out, in.at, in.left);
}

static void pack(struct reader in, struct buffer *segment)
{
    struct buffer records = {0};
    segment_write_signature(segment);
    for (struct reader part; fuzz_next_part(&in, &part);) {
        uint32_t type = reader_u32(&part);
        size_t mark = envelope_begin(&records, type);
        unfold_zeros(part, &records);
        envelope_end(&records, mark);
        if (type == RECORD_SNAPSHOT || type == RECORD_RAW_STATE || type == RECORD_HASH || in.left == 0)
            pack_block(&records, segment);
    }
    buffer_free(&records);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer segment = {0};
    if (segment_read_signature(data, size))
        buffer_bytes(&segment, data, size);
    else
        pack(reader_over(data, size), &segment);

    struct replayer replayer = {.simd = simd_widest(), .remarks = fuzz_silence()};
    struct error error;
    bool ok = replayer_open(&replayer, fuzz_file(segment.data, segment.size), &error);
    while (ok && replayer.ticks < MAX_TICKS && replayer_step(&replayer)) {
        struct frame frame = engine_frame(replayer.engine);
        assert(frame.sheet_count <= FRAME_MAX_SHEETS);
        ok = fuzz_is_small(replayer.engine->show);
    }
    replayer_free(&replayer);
    buffer_free(&segment);
    return 0;
}
