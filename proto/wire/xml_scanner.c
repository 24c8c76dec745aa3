#include "proto/wire/xml_scanner.h"

#include <string.h>

static void start_name(struct xml_scanner *scanner)
{
    scanner->state = XML_NAME;
    scanner->name[0] = '\0';
    scanner->name_length = 0;
    scanner->quote = 0;
}

static void skip_until(struct xml_scanner *scanner, const char *end)
{
    scanner->state = XML_SKIPPING;
    scanner->recent = scanner->end_mark = scanner->end_mask = 0;
    for (; *end; end++) {
        scanner->end_mark = scanner->end_mark << 8 | (uint8_t)*end;
        scanner->end_mask = scanner->end_mask << 8 | 0xff;
    }
}

static void follow_quotes(struct xml_scanner *scanner, uint8_t byte)
{
    if (byte == scanner->quote)
        scanner->quote = 0;
    else if (!scanner->quote && (byte == '"' || byte == '\''))
        scanner->quote = byte;
}

/* The '<' in hand begins another document. */
static enum xml_byte restart(struct xml_scanner *scanner)
{
    *scanner = (struct xml_scanner){.state = XML_NAME};
    return XML_BYTE_RESTART;
}

/* Within <?xml ...?>, which unlike other instructions cannot hold a '<'. */
static enum xml_byte step_prolog(struct xml_scanner *scanner, uint8_t byte)
{
    scanner->state = byte == '>' ? XML_TEXT : XML_PROLOG;
    return byte == '<' ? restart(scanner) : XML_BYTE_INSIDE;
}

static enum xml_byte step_tag(struct xml_scanner *scanner, uint8_t byte)
{
    if (byte == '<') {
        /* Never legal here, not even in quotes. In the root's own tag it means that the rest was lost. */
        start_name(scanner);
        return scanner->in_root_tag ? restart(scanner) : XML_BYTE_INSIDE;
    }
    follow_quotes(scanner, byte);
    if (byte != '>' || scanner->quote)
        return XML_BYTE_INSIDE;

    bool closes_itself = (uint8_t)(scanner->recent >> 8) == '/';
    bool closes_root =
        scanner->name[0] == '/' && (!scanner->root[0] || !strcmp(scanner->name + 1, scanner->root));
    bool is_last = closes_root || (scanner->in_root_tag && closes_itself);
    scanner->state = XML_TEXT;
    scanner->in_root_tag = false;
    return is_last ? XML_BYTE_LAST : XML_BYTE_INSIDE;
}

static enum xml_byte end_name(struct xml_scanner *scanner, uint8_t byte)
{
    bool had_content = scanner->has_content;
    scanner->has_content = true;
    if (scanner->name[0] == '!') {
        scanner->state = byte == '>' ? XML_TEXT : XML_DECLARATION;
        return XML_BYTE_INSIDE;
    }
    if (scanner->name[0] == '?' && byte == '<')
        return restart(scanner);
    if (strcmp(scanner->name, "?xml") == 0) {
        scanner->root[0] = '\0';
        step_prolog(scanner, byte);
        return had_content ? XML_BYTE_RESTART : XML_BYTE_START;
    }
    if (scanner->name[0] == '?') {
        skip_until(scanner, "?>");
        if (byte == '>')
            scanner->state = XML_TEXT;
        return XML_BYTE_INSIDE;
    }
    bool restarts = scanner->root[0] && byte != '<' && strcmp(scanner->name, scanner->root) == 0;
    scanner->in_root_tag = restarts || (!scanner->root[0] && scanner->name[0] != '/');
    if (scanner->in_root_tag)
        memcpy(scanner->root, scanner->name, sizeof scanner->root);
    scanner->state = XML_TAG;
    enum xml_byte verdict = step_tag(scanner, byte);
    return restarts ? XML_BYTE_RESTART : verdict;
}

static enum xml_byte step_name(struct xml_scanner *scanner, uint8_t byte)
{
    if (byte <= ' ' || byte == '>' || byte == '<' || (byte == '/' && scanner->name_length > 0))
        return end_name(scanner, byte);
    /* An end tag has one byte more, so the same part of a long name is kept of both. */
    if (scanner->name_length < XML_SCANNER_MAX_NAME - (scanner->name[0] == '/' ? 1U : 2U)) {
        scanner->name[scanner->name_length++] = (char)byte;
        scanner->name[scanner->name_length] = '\0';
    }
    if (scanner->name[0] == '!' && strcmp(scanner->name, "!--") == 0)
        skip_until(scanner, "-->");
    else if (scanner->name[0] == '!' && strcmp(scanner->name, "![CDATA[") == 0)
        skip_until(scanner, "]]>");
    return XML_BYTE_INSIDE;
}

static enum xml_byte step(struct xml_scanner *scanner, uint8_t byte)
{
    switch (scanner->state) {
    case XML_BETWEEN:
    case XML_TEXT:
        if (byte == '<')
            start_name(scanner);
        return scanner->state == XML_BETWEEN ? XML_BYTE_OUTSIDE : XML_BYTE_INSIDE;
    case XML_NAME:
        return step_name(scanner, byte);
    case XML_TAG:
        return step_tag(scanner, byte);
    case XML_PROLOG:
        return step_prolog(scanner, byte);
    case XML_DECLARATION:
        follow_quotes(scanner, byte);
        if (!scanner->quote && (byte == '>' || byte == '['))
            scanner->state = XML_TEXT;
        break;
    case XML_SKIPPING:
        if ((scanner->recent & scanner->end_mask) == scanner->end_mark)
            scanner->state = XML_TEXT;
        break;
    }
    return XML_BYTE_INSIDE;
}

enum xml_byte xml_scanner_step(struct xml_scanner *scanner, uint8_t byte)
{
    scanner->recent = scanner->recent << 8 | byte;
    enum xml_byte verdict = step(scanner, byte);
    if (verdict == XML_BYTE_LAST)
        *scanner = (struct xml_scanner){0};
    return verdict;
}
