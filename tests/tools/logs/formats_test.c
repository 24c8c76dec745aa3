/* The formats that are not tables. */
#include "tests/tools/logs/read_text.h"

#define OBJECT(id, x, y) "<object id='" id "'><box h='8' w='4' xc='" x "' yc='" y "'/></object>"

static void cvml_takes_objects_but_not_groups(void **state)
{
    expect_walk(
        "<?xml version='1.0'?>\n<!DOCTYPE dataset SYSTEM 'cvml.dtd'>\n<dataset name='a'>\n"
        "<frame number='5'><objectlist>" OBJECT(
            "7", "1.5", "-2") "</objectlist>\n"
                              "<grouplist><group id='0'><box xc='9' yc='9'/></group></grouplist></frame>\n"
                              "<frame number='15'><objectlist>" OBJECT("7.0", "1250,25",
                                                                       "3") "</objectlist></frame>\n"
                                                                            "<!-- the end --></dataset>\n");
    assert_string_equal(format, "cvml");
    assert_null(strstr(remarks, "left out"));
}

#define FIRST_OBJECTS "<frame number='5'><objectlist>" OBJECT("7", "1.5", "-2") "</objectlist></frame>"
#define LAST_OBJECTS "<frame number='15'><objectlist>" OBJECT("7", "1250.25", "3") "</objectlist></frame>"

static void cvml_may_have_any_root_or_none(void **state)
{
    const char *const files[] = {
        "<cvml>" FIRST_OBJECTS LAST_OBJECTS "</cvml>",
        FIRST_OBJECTS "\n" LAST_OBJECTS,
        "<export><info>Hall 2</info><frames>" FIRST_OBJECTS LAST_OBJECTS "</frames></export>",
        "<all><dataset>" FIRST_OBJECTS "</dataset><dataset>" LAST_OBJECTS "</dataset></all>",
        "<a><!--\n<frame number='1'>\n# -->\n" FIRST_OBJECTS "\n# <frame>\n" LAST_OBJECTS "</a>",
        "<A><Frame Number='5'><Object ID='7'><Box XC='1.5' YC='-2'/></Object></Frame>" LAST_OBJECTS "</A>",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_walk(files[i]);
        assert_string_equal(format, "cvml");
        assert_null(strstr(remarks, "left out"));
    }
    read_text("<a><frame><objectlist><object id='7' x='1' y='2'/></objectlist></frame></a>");
    assert_string_equal(format, "xml-stream");
}

static void wrapped_cvml_may_be_long_and_start_with_nobody(void **state)
{
    struct buffer file = {0};
    buffer_printf(&file, "<export><sequence>\n");
    while (file.size < 2 << 20)
        buffer_printf(&file, "<frame number='0'><objectlist/>%200s</frame>\n", "");
    buffer_printf(&file, FIRST_OBJECTS LAST_OBJECTS "</sequence></export>");
    expect_walk(buffer_text(&file));
    buffer_free(&file);
}

static void broken_cvml_costs_only_the_broken_part(void **state)
{
    expect_walk("<dataset>\n<frame number='0'>" OBJECT("8", "n/a", "1") OBJECT(
        "7", "1.5", "-2") "</frame>\n"
                          "<frame number='5'><object id='7'/></frame>\n"
                          "<frame number='10'>" OBJECT("7", "1250.25",
                                                       "3") "</frame>\n<frame number='11'><object id=");
    assert_contains(remarks, ":2: object 8 of the frame that ends here: xc is \"n/a\"");
    assert_contains(remarks, ":3: object 7 of the frame that ends here has no <box>");
    assert_contains(remarks, ":5: document 4: an XML document ends before");
    expect_walk("<dataset>" FIRST_OBJECTS "\nber='9'></frame>" LAST_OBJECTS "</dataset>");
    assert_contains(remarks, ":2: document 2: </frame> has no start tag");
}

#define FIRST_TRACKS                                                                                        \
    "{\"header\":{\"stamp\":{\"sec\":9,\"nsec\":800000000}},\"people_tracks\":[{\"id\":7,\"x\":1.5,\"y\":-" \
    "2}]}"
#define SECOND_TRACKS                                                                                        \
    "{\"tracks\":[{\"y\":3,\"x\":1250.25,\"id\":7,\"face_name\":\"\\\"}\"}],\"header\":{\"stamp\":{\"sec\":" \
    "10,\"nsec\":2e8}}}"

static void openptrack_is_found_among_other_text(void **state)
{
    expect_walk("waiting on {port} 21234\n10.0.0.6:49095 - " FIRST_TRACKS
                "\n{\"header\":{},\"alive_IDs\":[7]}\n" SECOND_TRACKS);
    assert_string_equal(format, "openptrack");
    assert_string_equal(remarks, "");
    const char datagrams[] = FIRST_TRACKS "\0" SECOND_TRACKS;
    assert_string_equal(read_bytes(datagrams, sizeof datagrams, (struct log_options){0}), WALK);
    expect_walk("{\n \"tracks\": [\n  {\"id\": 7, \"x\": 1.5, \"y\": -2}\n ],\n \"header\": {\"stamp\": "
                "{\"sec\": 9, \"nsec\": 8e8}}\n}\n" SECOND_TRACKS);
}

static void a_cut_line_of_json_does_not_swallow_the_next(void **state)
{
    expect_walk(FIRST_TRACKS "\n> {\"header\":{\"sta\n> "
                             "{\"header\":{\"stamp\":{\"sec\":10,\"nsec\":0}},\"tracks\":[{\"id\":7,\"x\":"
                             "null,\"y\":1}]}\n> " SECOND_TRACKS);
    assert_contains(remarks, ":2: not JSON");
    assert_contains(remarks, ":3: a track has no number as its x");
}

#define AT_0 "e8fe6f80.00000000 "
#define AT_400_MS "e8fe6f80.66666666 "

static void oscdump_goes_through_the_dialects(void **state)
{
    expect_walk(AT_0 "/scoot/node iff 7 1.500000 -2.000000\n" AT_0
                     "/note sbT \"two words\" [3b 0x1 0x2 0x3] #T\n" AT_0
                     "/scoot/node iff 8 nan 1.000000\n" AT_400_MS
                     "/scoot/node fdi 7,000000 1250,250000 3\n" AT_400_MS "/scoot/node iff 8 1.0");
    assert_string_equal(format, "oscdump");
    assert_contains(remarks, "passing over packets such as /note, 1 in all");
    assert_contains(remarks, ":3: /scoot/node: x is NaN");
    assert_contains(remarks, ":5: there are 2 values for 3 types");
    assert_string_equal(
        read_with("/scoot/node iff 7 1.5 -2\n/scoot/node iff 7 1250.25 3\n", (struct log_options){2.5}),
        WALK);
}

static void somebody_who_is_alive_in_tuio_stands_still(void **state)
{
    assert_string_equal(read_text(AT_0 "/tuio/2Dcur sii \"alive\" 7 8\n" AT_0
                                       "/tuio/2Dcur sifffff \"set\" 7 0.25 0.5 0 0 0\n" AT_0
                                       "/tuio/2Dcur si \"fseq\" 1\n" AT_400_MS
                                       "/tuio/2Dcur si \"alive\" 7\n" AT_400_MS "/tuio/2Dcur si \"fseq\" 2\n"
                                       "e8fe6f81.00000000 /tuio/2Dcur s \"alive\"\n"),
                        "0.000 7 0.25 0.5;0.400 7 0.25 0.5;");
}

static void the_arguments_of_an_unknown_address_are_assumed_aloud(void **state)
{
    expect_walk(AT_0 "/blob iff 7 1.5 -2\n" AT_400_MS "/blob iff 7 1250.25 3\n");
    assert_contains(remarks, "assuming --address '/blob' --columns 'id x y'");
    expect_walk(AT_0 "/blob/7 ff 1.5 -2\n" AT_400_MS "/blob/7 ff 1250.25 3\n");
    expect_walk(AT_0 "/p/7/x f 1.5\n" AT_0 "/p/7/y f -2\n" AT_400_MS "/p/7/y f 3\n" AT_400_MS
                     "/p/7/x f 1250.25\n");
    assert_string_equal(read_text(AT_0 "/xy ff 1.5 -2\n"), "0.000 1 1.5 -2;");
    assert_contains(read_text(AT_0 "/fader f 0.5\n"), "no position");
    assert_contains(remarks, "--address and --columns");
}

static void flags_settle_the_arguments_of_an_address(void **state)
{
    const char *file = AT_0 "/a ff 9 9\n" AT_0 "/a ff 9 9\n" AT_0 "/a ff 9 9\n" AT_0
                            "/b ffi -2 1.5 7\n" AT_400_MS "/b ffi 3 1250.25 7\n";
    assert_string_equal(read_with(file, (struct log_options){.address = "/b", .columns = "y,x,id"}), WALK);
    assert_contains(read_with(file, (struct log_options){.columns = "x,why"}), "not \"why\"");
}

static void a_slot_that_repeats_in_a_list_is_lost_at_its_15th_repeat(void **state)
{
    struct buffer file = {0};
    for (int frame = 0; frame < 20; frame++)
        buffer_printf(&file, "/scoot/nodes ffffff 5 5 %d 0 0 0\n", frame);
    const char *samples = read_with(buffer_text(&file), (struct log_options){1});
    assert_contains(samples, "14.000 0 5 5;14.000 1 14 0;15.000 1 15 0;16.000 1 16 0;");
    buffer_free(&file);
}

#define FIRST_FRAME "<frame><node id='7' x='1.5' y='-2'/></frame>"
#define LAST_FRAME "<frame><node id='7' x='1250.25' y='3'/></frame>"

static void xml_frames_are_counted_whatever_divides_them(void **state)
{
    const struct log_options at_5_hz = {5};
    const char with_nuls[] = FIRST_FRAME "\0<frame/>\0" LAST_FRAME;
    assert_string_equal(read_bytes(with_nuls, sizeof with_nuls, at_5_hz), WALK);
    assert_string_equal(format, "xml-stream");
    assert_string_equal(read_with("Hall 2\n" FIRST_FRAME "\r\n# a note\r\n<frame/>" LAST_FRAME, at_5_hz),
                        WALK);
    assert_null(strstr(remarks, "left out"));
    assert_string_equal(read_with("<log>" FIRST_FRAME "<frame/>" LAST_FRAME "</log>", at_5_hz), WALK);
    assert_null(strstr(remarks, "left out"));
    assert_string_equal(read_with("<a><b>" FIRST_FRAME LAST_FRAME "</b></a>", (struct log_options){2.5}),
                        WALK);
    assert_null(strstr(remarks, "left out"));
}

static void another_trackers_xml_gives_its_own_names_and_times(void **state)
{
    expect_walk("<scene t='1700000000000'><blob ID='7' posX='1.5' posY='-2'/></scene><scene "
                "t='1700000000400'><blob ID='7' posX='1250.25' posY='3'/></scene>");
    assert_contains(remarks, "each <blob> is a person at posX, posY");
    assert_contains(remarks, "t is in milliseconds");
    assert_contains(read_text("<frame><node id='ann' x='1' y='2'/><node id='bo' x='3' y='4'/></frame>"),
                    " 3 4;");
}

static void a_stream_on_one_line_is_read_in_pieces_that_lose_nothing(void **state)
{
    struct buffer file = {0};
    for (int frame = 0; frame < 12000; frame++)
        buffer_printf(&file, "<frame note='ééééééééééééé'><node id='7' x='%d' y='2'/></frame>", frame);
    buffer_printf(&file, "\n<frame><node id='7' x='far' y='2'/></frame>");
    assert_contains(read_text(buffer_text(&file)), "479.960 7 11999 2;");
    assert_contains(remarks, ":2: document 12001: node: x is \"far\"");
    assert_null(strstr(strstr(remarks, "left out") + 1, "left out"));
    buffer_free(&file);
}

RUN_TESTS(TEST(cvml_takes_objects_but_not_groups), TEST(cvml_may_have_any_root_or_none),
          TEST(wrapped_cvml_may_be_long_and_start_with_nobody), TEST(broken_cvml_costs_only_the_broken_part),
          TEST(openptrack_is_found_among_other_text), TEST(a_cut_line_of_json_does_not_swallow_the_next),
          TEST(oscdump_goes_through_the_dialects), TEST(somebody_who_is_alive_in_tuio_stands_still),
          TEST(the_arguments_of_an_unknown_address_are_assumed_aloud),
          TEST(flags_settle_the_arguments_of_an_address),
          TEST(a_slot_that_repeats_in_a_list_is_lost_at_its_15th_repeat),
          TEST(xml_frames_are_counted_whatever_divides_them),
          TEST(another_trackers_xml_gives_its_own_names_and_times),
          TEST(a_stream_on_one_line_is_read_in_pieces_that_lose_nothing))
