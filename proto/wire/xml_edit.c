#include "proto/wire/xml_edit.h"

#include "proto/base/memory.h"
#include "proto/wire/xml.h"

#include <assert.h>
#include <libxml/parser.h>
#include <libxml/xmlsave.h>
#include <stdlib.h>
#include <string.h>

struct xml_document {
    xmlDoc *tree;
    xmlNode **elements;
    size_t count, capacity;
    xmlNode *bin; /* holds what has been removed */
    bool has_declaration, has_crlf;
};

static void number_elements(struct xml_document *document, xmlNode *element)
{
    document->elements =
        memory_reserve(document->elements, &document->capacity, document->count + 1, sizeof(xmlNode *));
    document->elements[document->count++] = element;
    for (xmlNode *child = xmlFirstElementChild(element); child; child = xmlNextElementSibling(child))
        number_elements(document, child);
}

struct xml_document *xml_document_open(const void *text, size_t size)
{
    const int options = xml_parser_options(text, size) | XML_PARSE_NOERROR | XML_PARSE_NOWARNING;
    struct xml_document *document = memory_zeroed(1, sizeof *document);
    document->tree = xmlReadMemory(text, (int)size, NULL, NULL, options);
    assert(document->tree);
    document->bin = xmlNewDocNode(document->tree, NULL, BAD_CAST "bin", NULL);
    document->has_declaration = document->tree->standalone != -1;
    document->has_crlf = memmem(text, size, "\r\n", 2) && !memchr(text, 0, size);
    number_elements(document, xmlDocGetRootElement(document->tree));
    return document;
}

static int append(void *out, const char *text, int size)
{
    buffer_bytes(out, text, (size_t)size);
    return size;
}

/* The parser has made every line ending a line feed. */
static int append_with_crlf(void *out, const char *text, int size)
{
    for (int i = 0; i < size; i++) {
        if (text[i] == '\n')
            buffer_u8(out, '\r');
        buffer_u8(out, (uint8_t)text[i]);
    }
    return size;
}

void xml_document_write(const struct xml_document *document, struct buffer *out)
{
    const char *encoding = document->has_declaration && document->tree->encoding
                               ? (const char *)document->tree->encoding
                               : "UTF-8";
    xmlSaveCtxt *saver = xmlSaveToIO(document->has_crlf ? append_with_crlf : append, NULL, out, encoding,
                                     document->has_declaration ? 0 : XML_SAVE_NO_DECL);
    xmlSaveDoc(saver, document->tree);
    xmlSaveClose(saver);
}

static size_t drop_comments(xmlNode *first)
{
    size_t count = 0;
    for (xmlNode *node = first, *next; node; node = next) {
        next = node->next;
        if (node->type == XML_ELEMENT_NODE)
            count += drop_comments(node->children);
        if (node->type == XML_COMMENT_NODE) {
            xmlUnlinkNode(node);
            xmlFreeNode(node);
            count++;
        }
    }
    return count;
}

size_t xml_document_drop_comments(struct xml_document *document)
{
    return drop_comments(document->tree->children);
}

void xml_document_free(struct xml_document *document)
{
    xmlFreeNode(document->bin);
    xmlFreeDoc(document->tree);
    free(document->elements);
    free(document);
}

struct xml_node *xml_document_find(const struct xml_document *document, size_t number)
{
    assert(number < document->count);
    return (struct xml_node *)document->elements[number];
}

/* A line break, and the indentation of a child of `parent`. */
static xmlNode *new_line(const xmlNode *parent)
{
    char text[80] = "\n";
    for (size_t length = 1; parent->type == XML_ELEMENT_NODE && length + 2 < sizeof text;
         parent = parent->parent, length += 2)
        text[length] = text[length + 1] = ' ';
    return xmlNewDocText(parent->doc, BAD_CAST text);
}

struct xml_node *xml_node_add(struct xml_node *parent_node, const char *name)
{
    xmlNode *parent = (xmlNode *)parent_node;
    xmlNode *before = xmlLastElementChild(parent);
    while (before && strcmp((const char *)before->name, name) != 0)
        before = xmlPreviousElementSibling(before);
    if (!parent->children)
        xmlAddChild(parent, new_line(parent->parent));

    xmlNode *child = xmlNewDocNode(parent->doc, NULL, BAD_CAST name, NULL);
    if (before)
        xmlAddNextSibling(before, child);
    else
        xmlAddPrevSibling(parent->children, child);
    xmlAddPrevSibling(child, new_line(parent));
    return (struct xml_node *)child;
}

struct xml_node *xml_node_named(struct xml_node *parent, const char *kind, const char *name)
{
    for (xmlNode *child = xmlLastElementChild((xmlNode *)parent); child;
         child = xmlPreviousElementSibling(child)) {
        xmlChar *own = xmlGetProp(child, BAD_CAST "name");
        bool is_found = xmlStrEqual(child->name, BAD_CAST kind) && xmlStrEqual(own, BAD_CAST name);
        xmlFree(own);
        if (is_found)
            return (struct xml_node *)child;
    }
    struct xml_node *added = xml_node_add(parent, kind);
    xml_node_set(added, "name", name);
    return added;
}

struct xml_node *xml_node_copy(struct xml_node *node)
{
    xmlNode *original = (xmlNode *)node;
    xmlNode *copy =
        (xmlNode *)xml_node_add((struct xml_node *)original->parent, (const char *)original->name);
    copy->properties = xmlCopyPropList(copy, original->properties);
    xmlAddChildList(copy, xmlDocCopyNodeList(copy->doc, original->children));
    return (struct xml_node *)copy;
}

void xml_node_set(struct xml_node *node, const char *attribute, const char *value)
{
    xmlSetProp((xmlNode *)node, BAD_CAST attribute, BAD_CAST value);
}

void xml_node_set_text(struct xml_node *node, const char *text)
{
    xmlNodeSetContent((xmlNode *)node, NULL);
    xmlNodeAddContent((xmlNode *)node, BAD_CAST text);
}

void xml_node_unset(struct xml_node *node, const char *attribute)
{
    xmlUnsetProp((xmlNode *)node, BAD_CAST attribute);
}

void xml_node_remove(struct xml_document *document, struct xml_node *node)
{
    xmlNode *element = (xmlNode *)node;
    xmlNode *indentation = element->prev;
    if (indentation && xmlIsBlankNode(indentation)) {
        xmlUnlinkNode(indentation);
        xmlFreeNode(indentation);
    }
    xmlUnlinkNode(element);
    xmlAddChild(document->bin, element);
}
