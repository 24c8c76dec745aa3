#include "proto/wire/xml.h"

#include "proto/base/memory.h"
#include "proto/limits.h"

#include <fnmatch.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>
#include <libxml/parserInternals.h>
#include <limits.h>
#include <string.h>

#if LIBXML_VERSION >= 21200
typedef const xmlError *library_error;
#else
typedef xmlError *library_error;
#endif

enum { MAX_ATTRIBUTES = 256, MAX_UNPARSED_ATTRIBUTES = 4 * MAX_ATTRIBUTES, MAX_DECLARATION_BYTES = 256 };

/* What libxml2 gives for each attribute. */
enum { FIELD_NAME, FIELD_PREFIX, FIELD_URI, FIELD_VALUE, FIELD_VALUE_END, FIELD_COUNT };

struct xml_parse {
    xmlParserCtxt *parser;
    const struct xml_handlers *handlers;
    void *context;
    int depth;
    struct fault *fault;
    bool failed;
    int failed_line;
};

static void stop_unless(struct xml_parse *parse, bool ok)
{
    if (ok)
        return;
    parse->failed = true;
    parse->failed_line = xmlSAX2GetLineNumber(parse->parser);
    xmlStopParser(parse->parser);
}

/* With entities switched off, libxml2 hands over every ampersand as "&#38;". */
static size_t restore_ampersands(char *value, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        value[kept++] = value[i];
        if (length - i >= 5 && memcmp(value + i, "&#38;", 5) == 0)
            i += 4;
    }
    return kept;
}

static bool open_element(struct xml_parse *parse, const char *name, size_t count, const xmlChar **fields)
{
    if (parse->depth == MAX_XML_DEPTH)
        return fault_set(parse->fault, FAULT_TOO_DEEP, "elements nest deeper than the limit of %d",
                         MAX_XML_DEPTH);
    if (count > MAX_ATTRIBUTES)
        return fault_set(parse->fault, FAULT_TOO_LARGE, "<%.80s> has more than the limit of %d attributes",
                         name, MAX_ATTRIBUTES);
    struct xml_attribute attributes[MAX_ATTRIBUTES];
    struct arena copies = {0};
    for (size_t i = 0; i < count; i++, fields += FIELD_COUNT) {
        const char *value = (const char *)fields[FIELD_VALUE];
        size_t length = (size_t)(fields[FIELD_VALUE_END] - fields[FIELD_VALUE]);
        if (memchr(value, '&', length)) {
            char *copy = memcpy(arena_array(&copies, length, 1), value, length);
            length = restore_ampersands(copy, length);
            value = copy;
        }
        attributes[i] = (struct xml_attribute){(const char *)fields[FIELD_NAME], value, length};
    }
    struct xml_element element = {name, parse->depth++, attributes, count, parse};
    bool ok = parse->handlers->open(parse->context, &element, parse->fault);
    arena_free(&copies);
    return ok;
}

static void on_open(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri,
                    int namespace_count, const xmlChar **namespaces, int attribute_count, int defaulted_count,
                    const xmlChar **attributes)
{
    struct xml_parse *parse = context;
    if (!parse->failed)
        stop_unless(parse, open_element(parse, (const char *)name, (size_t)attribute_count, attributes));
}

static void on_close(void *context, const xmlChar *name, const xmlChar *prefix, const xmlChar *uri)
{
    struct xml_parse *parse = context;
    parse->depth--;
    if (!parse->failed && parse->handlers->close)
        stop_unless(parse, parse->handlers->close(parse->context, parse->depth, parse->fault));
}

static void on_text(void *context, const xmlChar *text, int length)
{
    struct xml_parse *parse = context;
    if (!parse->failed && parse->handlers->text)
        stop_unless(parse,
                    parse->handlers->text(parse->context, (const char *)text, (size_t)length, parse->fault));
}

static void on_doctype(void *context, const xmlChar *name, const xmlChar *public_id, const xmlChar *system_id)
{
    struct xml_parse *parse = context;
    if (!parse->failed)
        stop_unless(parse, fault_set(parse->fault, FAULT_DOCTYPE, "a DOCTYPE is not allowed"));
}

static void on_error(void *context, library_error error)
{
    struct xml_parse *parse = context;
    if (parse->failed || error->level != XML_ERR_FATAL)
        return;
    const char *message = error->message ? error->message : "";
    fault_set(parse->fault, FAULT_MALFORMED_XML, "not well-formed XML: %.*s", (int)strcspn(message, "\n"),
              message);
    parse->failed = true;
    parse->failed_line = error->line;
}

/* .NET labels its UTF-8 as UTF-16. A label that can be read byte by byte is not in UTF-16, so it is ignored.
 */
int xml_parser_options(const void *data, size_t size)
{
    char first_tag[MAX_DECLARATION_BYTES] = "";
    memccpy(first_tag, data, '>', size < sizeof first_tag ? size : sizeof first_tag - 1);
    bool is_mislabelled = fnmatch("*['\"]utf?(-)16['\"]*", first_tag, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
    return XML_PARSE_NONET | (is_mislabelled ? XML_PARSE_IGNORE_ENC : 0);
}

/* A reused parser keeps every name it has ever seen, so each document gets a new one. */
static void run_parser(struct xml_parse *parse, const char *data, int size)
{
    parse->parser = xmlCreateMemoryParserCtxt(data, size);
    if (!parse->parser) {
        parse->failed = !fault_set(parse->fault, FAULT_MALFORMED_XML, "the document is empty");
        return;
    }
    xmlCtxtUseOptions(parse->parser, xml_parser_options(data, (size_t)size));
    *parse->parser->sax = (xmlSAXHandler){
        .initialized = XML_SAX2_MAGIC,
        .startElementNs = on_open,
        .endElementNs = on_close,
        .characters = on_text,
        .internalSubset = on_doctype,
        .serror = on_error,
    };
    parse->parser->userData = parse;
    /* Encoding errors bypass the parser's own handler, and would be printed. */
    xmlSetStructuredErrorFunc(parse, on_error);
    xmlParseDocument(parse->parser);
    xmlSetStructuredErrorFunc(NULL, NULL);
    if (!parse->failed && !parse->parser->wellFormed)
        parse->failed = !fault_set(parse->fault, FAULT_MALFORMED_XML, "not well-formed XML");
    xmlFreeParserCtxt(parse->parser);
}

/* libxml2 compares each attribute with every other before any handler can refuse the tag, which takes seconds
 * for 1 MiB of them. No tag holds a '<', and each of its values opens with '=' and a quote. */
static bool floods_a_tag(const char *data, size_t size, int *line)
{
    size_t values = 0;
    int lines_passed = 0;
    bool follows_equals = false;
    for (size_t i = 0; i < size; i++) {
        lines_passed += data[i] == '\n';
        if (data[i] == '<')
            values = 0;
        if (follows_equals && (data[i] == '"' || data[i] == '\'') && ++values > MAX_UNPARSED_ATTRIBUTES) {
            *line += lines_passed;
            return true;
        }
        if ((unsigned char)data[i] > ' ')
            follows_equals = data[i] == '=';
    }
    return false;
}

bool xml_parse(const void *data, size_t size, const struct xml_handlers *handlers, void *context,
               struct fault *fault, int *line)
{
    /* Harmless after the first time, which must come before a second thread parses. */
    xmlInitParser();
    *line = 1;
    if (size > INT_MAX)
        return fault_set(fault, FAULT_TOO_LARGE, "the document is larger than the limit of 2 GiB");
    if (floods_a_tag(data, size, line))
        return fault_set(fault, FAULT_TOO_LARGE, "an element has more than the limit of %d attributes",
                         MAX_ATTRIBUTES);
    struct xml_parse parse = {.handlers = handlers, .context = context, .fault = fault};
    run_parser(&parse, data, (int)size);
    if (parse.failed_line > 0)
        *line = parse.failed_line;
    return !parse.failed;
}

const struct xml_attribute *xml_find(const struct xml_element *element, const char *name)
{
    for (size_t i = 0; i < element->attribute_count; i++)
        if (strcmp(element->attributes[i].name, name) == 0)
            return &element->attributes[i];
    return NULL;
}

/* The parser stands at the end of the start tag, so walk back through it. */
int xml_line(const struct xml_element *element, const struct xml_attribute *attribute)
{
    size_t quotes_left =
        attribute ? 2 * (size_t)(element->attributes + element->attribute_count - attribute) : 0;
    const xmlParserInput *input = element->parse->parser->input;
    int line = input->line;
    xmlChar open_quote = 0;
    for (const xmlChar *at = input->cur; at > input->base && *--at != '<';) {
        line -= *at == '\n';
        if (open_quote ? *at == open_quote : *at == '"' || *at == '\'') {
            open_quote = open_quote ? 0 : *at;
            if (attribute && --quotes_left == 0)
                break;
        }
    }
    return line;
}
