#include "proto/base/bytes.h"
#include "proto/base/random.h"
#include "proto/wire/xml_plain.h"
#include "tests/support/check.h"
static bool transcribe(void *context, const struct xml_element *element, struct fault *fault)
{
    buffer_printf(context, "%d<%s", element->depth, element->name);
    for (const struct xml_attribute *a = element->attributes;
         a < element->attributes + element->attribute_count; a++)
        buffer_printf(context, "|%s|%.*s", a->name, (int)a->length, a->value);
    return true;
}

static bool is_plain(const char *document, size_t size)
{
    struct buffer ours = {0};
    struct buffer theirs = {0};
    struct fault fault;
    int line;
    bool plain = xml_plain_parse(document, size, transcribe, &ours);
    if (plain) {
        assert_true(
            xml_parse(document, size, &(struct xml_handlers){.open = transcribe}, &theirs, &fault, &line));
        assert_string_equal(buffer_text(&ours), buffer_text(&theirs));
    }
    buffer_free(&ours);
    buffer_free(&theirs);
    return plain;
}

static void whatever_it_takes_reads_as_libxml2_reads_it(void **state)
{
    static const char model[] = "<f t='1'>\n <n x=\"0,5\" y='a>b' xmlnz='' /><g><n/></g></f>\n";
    static const char typos[] = "<>/='\"&;: \t\n!?-.1fgnxys\x7f\xe9";
    assert_true(is_plain(model, strlen(model)));
    struct random random = {1};
    int taken = 0;
    for (int round = 0; round < 60000; round++) {
        char document[sizeof model];
        memcpy(document, model, sizeof model);
        for (int i = 0; i <= round % 3; i++)
            document[random_below(&random, sizeof model - 1)] = typos[random_below(&random, sizeof typos)];
        taken += is_plain(document, round % 16 ? sizeof model - 1 : random_below(&random, sizeof model));
    }
    assert_in_range(taken, 1000, 30000);
}

RUN_TESTS(TEST(whatever_it_takes_reads_as_libxml2_reads_it))
