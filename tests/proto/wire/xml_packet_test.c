#include "tests/support/check.h"
#include "tests/support/transcript.h"

#define FLOSC(messages) "<OSCPACKET ADDRESS='192.0.2.1' PORT='1' TIME='0'>" messages "</OSCPACKET>"

static const char *xml(const char *document)
{
    return transcript_of_packet(PACKET_XML, document, strlen(document));
}

static const char *xml_and_free(struct buffer *document)
{
    const char *text = xml(buffer_text(document));
    buffer_free(document);
    return text;
}

static void each_element_is_a_message_and_a_comma_is_a_decimal_mark(void **state)
{
    assert_string_equal(
        xml("<frame>\n<node id='3' x=\"0,5\" y=' 0.75 '/><!-- <no/> --><node id='left'/></frame>"),
        "frame;node id=3 x=0.5 y=0.75;node id=\"left\";");
}

static void entities_and_encodings_arrive_as_utf8(void **state)
{
    assert_string_equal(xml("<a b='&lt;&amp;#38;&#233;&#38;'/>"), "a b=\"<&#38;é&\";");
    assert_string_equal(xml("<?xml version='1.0' encoding='ISO-8859-1'?><a b='\xe9'/>"), "a b=\"é\";");
    /* As .NET writes it: labelled UTF-16, and sent as UTF-8. */
    assert_string_equal(xml("<?xml version='1.0' encoding='utf-16'?><a b='é'/>"), "a b=\"é\";");
    assert_string_equal(transcript_of_packet(PACKET_XML, BYTES("\xff\xfe<\0a\0/\0>\0")), "a;");
}

static void a_document_that_is_cut_anywhere_gives_nothing(void **state)
{
    const char document[] = "<frame><node id='3' x='0.25' y='0.75'/></frame>";
    for (size_t size = 0; size < strlen(document); size++)
        assert_string_equal(transcript_of_packet(PACKET_XML, document, size), "!malformed_xml;");
}

static void a_doctype_is_refused(void **state)
{
    assert_string_equal(xml("<!DOCTYPE frame><frame/>"), "!doctype;");
    assert_string_equal(xml("<!DOCTYPE frame [<!ENTITY e '1'>]><frame x='&e;'/>"), "!doctype;");
    assert_string_equal(xml("<frame x='&e;'/>"), "!malformed_xml;");
}

static const char *nested(int depth)
{
    struct buffer document = {0};
    for (int i = 0; i < 2 * depth; i++)
        buffer_printf(&document, "<%sa>", i < depth ? "" : "/");
    return xml_and_free(&document);
}

static void elements_nest_32_deep_and_no_deeper(void **state)
{
    assert_int_equal(strlen(nested(32)), 32 * strlen("a;"));
    assert_string_equal(nested(33), "!too_deep;");
}

static const char *of_size(int size)
{
    struct buffer document = {0};
    buffer_printf(&document, "<a>%*s", size - 3, "</a>");
    return xml_and_free(&document);
}

static void a_document_may_take_1_mib_and_no_more(void **state)
{
    assert_string_equal(of_size(1 << 20), "a;");
    assert_string_equal(of_size((1 << 20) + 1), "!too_large;");
}

static const char *with_attributes(int count, const char *name, const char *end)
{
    struct buffer document = {0};
    buffer_printf(&document, "<a");
    for (int i = 0; i < count; i++)
        buffer_printf(&document, " %s%d='b'", name, i);
    buffer_printf(&document, "%s", end);
    return xml_and_free(&document);
}

static void an_element_may_have_256_attributes_and_no_more(void **state)
{
    assert_contains(with_attributes(256, "a", "/>"), " a255=\"b\";");
    assert_string_equal(with_attributes(257, "a", "/>"), "!too_large;");
}

/* The parser would find the broken end, but only after comparing each attribute with every other. */
static void a_flood_of_attributes_is_refused_before_it_is_parsed(void **state)
{
    assert_string_equal(with_attributes(50000, "a", " !"), "!too_large;");
    assert_string_equal(with_attributes(50000, "xmlns:a", "/>"), "!too_large;");
}

static void flosc_gives_the_messages_inside_it(void **state)
{
    assert_string_equal(
        xml(FLOSC("<MESSAGE NAME='/a'><ARGUMENT VALUE='3'/><ARRAY><ARGUMENT TYPE='f' VALUE='0,5'/>"
                  "</ARRAY><ARGUMENT TYPE='s' VALUE='7'/><ARGUMENT TYPE='T'/><ARGUMENT TYPE='N'/>"
                  "</MESSAGE><MESSAGE NAME='/b'/>")),
        "/a 3 0.5 \"7\" 1 nil;/b;");
    assert_string_equal(xml(FLOSC("ERROR: Types not set")), "");
}

static void malformed_flosc_is_refused_whole(void **state)
{
    assert_string_equal(xml(FLOSC("<MESSAGE NAME='/a'/><MESSAGE/>")), "!malformed_xml;");
    assert_string_equal(xml(FLOSC("<MESSAGE NAME='/a'/><ARGUMENT VALUE='1'/>")), "!malformed_xml;");
    assert_string_equal(xml(FLOSC("<MESSAGE NAME='/a'><ARGUMENT TYPE='f' VALUE='x'/></MESSAGE>")),
                        "!malformed_xml;");
}

RUN_TESTS(TEST(each_element_is_a_message_and_a_comma_is_a_decimal_mark),
          TEST(entities_and_encodings_arrive_as_utf8), TEST(a_document_that_is_cut_anywhere_gives_nothing),
          TEST(a_doctype_is_refused), TEST(elements_nest_32_deep_and_no_deeper),
          TEST(a_document_may_take_1_mib_and_no_more), TEST(an_element_may_have_256_attributes_and_no_more),
          TEST(a_flood_of_attributes_is_refused_before_it_is_parsed),
          TEST(flosc_gives_the_messages_inside_it), TEST(malformed_flosc_is_refused_whole))
