scoot_part(scoot_base
    SOURCES base/address.c base/bitmap.c base/bytes.c base/error.c base/homography.c base/matching.c
            base/maths.c base/memory.c base/polygon.c base/random.c base/text.c
    USES m)

# Clocks, files, sockets and the log. The engine does not link this.
scoot_part(scoot_os
    SOURCES os/clock.c os/file.c os/heartbeat.c os/log.c os/net.c os/options.c os/simd_choice.c
    USES scoot_base)

scoot_part(scoot_stream
    SOURCES stream/decoder.c stream/display_name.c stream/encoder.c stream/envelope.c stream/motion.c
            stream/packing.c stream/reply.c stream/screens.c stream/sheet.c
    USES scoot_base)

scoot_require(libexif libjpeg libpng)
scoot_part(scoot_image SOURCES image/decode.c USES scoot_base PkgConfig::libexif PkgConfig::libjpeg PkgConfig::libpng)

if(SCOOT_SERVER)
    scoot_require(jansson liblo libxml-2.0 libzstd)
    scoot_part(scoot_record SOURCES record/record.c USES scoot_stream PkgConfig::libzstd)
    scoot_part(scoot_wire
        SOURCES wire/browser.c wire/fault.c wire/framer.c wire/json_packet.c wire/osc.c wire/packet.c
                wire/packet_writer.c wire/tuio_writer.c wire/websocket.c wire/xml.c
                wire/xml_edit.c wire/xml_packet.c wire/xml_plain.c wire/xml_scanner.c
        USES scoot_base PkgConfig::jansson PkgConfig::liblo PkgConfig::libxml-2.0)
endif()
