#include "server/show/edit.h"

#include "proto/wire/xml_edit.h"
#include "server/show/argument.h"

#include <stdlib.h>
#include <string.h>

static struct xml_node *node_of(struct edit *edit, const struct element *element,
                                const struct element *parent, struct error *error)
{
    if (!edit->document)
        edit->document = xml_document_open(edit->show->xml.data, edit->show->xml.size);
    if (element->line > 0)
        return xml_document_find(edit->document, element->number);
    for (size_t i = 0; i < edit->added_count; i++)
        if (edit->added[i].element == element)
            return edit->added[i].node;
    if (edit->added_count == COUNT_OF(edit->added)) {
        error_set(error, "that is too many changes at once");
        return NULL;
    }
    edit->added[edit->added_count].element = element;
    return edit->added[edit->added_count++].node = xml_node_add(
               xml_document_find(edit->document, parent ? parent->number : 0), element->schema->name);
}

static void set_attribute(struct xml_node *node, const struct param *param, const struct argument *arguments,
                          size_t count)
{
    struct buffer text = {0};
    argument_to_text(param, arguments, count, &text);
    xml_node_set(node, param->name, buffer_text(&text));
    buffer_free(&text);
}

/* What tells an element from its fellows cannot be changed later, but a new one needs it. */
static bool identifies(const struct schema *schema, const char *name)
{
    return strcmp(name, "name") == 0 || (strcmp(schema->name, "source") == 0 && strcmp(name, "from") == 0);
}

static const struct param *find_settable(const struct schema *schema, const char *name)
{
    const struct param *param = name ? schema_find_param(schema, name) : NULL;
    return param && (param_is_controllable(param) || identifies(schema, name)) ? param : NULL;
}

/* OSC gives a name and then its value; JSON gives values that have names. */
static bool add(struct edit *edit, struct part folder, const struct message *message, struct error *error)
{
    if (!folder.folder)
        return error_set(error, "%.120s is not a folder", message->arguments->text);
    struct xml_node *parent = node_of(edit, folder.element, NULL, error);
    if (!parent)
        return false;
    struct xml_node *node = xml_node_add(parent, folder.folder->schema->name);
    for (size_t i = 1; i < message->count; i++) {
        const char *name =
            message->arguments[i].name ? message->arguments[i].name : message->arguments[i++].text;
        const struct param *param = find_settable(folder.folder->schema, name);
        if (!param || i == message->count)
            return error_set(error, "<%s> cannot be given \"%.80s\" here, or its value is missing",
                             folder.folder->schema->name, name ? name : "");
        set_attribute(node, param, &message->arguments[i], 1);
    }
    return true;
}

static bool remove_part(struct edit *edit, struct part part, struct error *error)
{
    struct element *only = (struct element *)part.element;
    struct list list =
        part.folder ? schema_children(part.element, part.folder, &only) : (struct list){&only, 1, 1};
    if (!part.param && !part.folder && !part.parent)
        return error_set(error, "the whole show cannot be removed");
    for (size_t i = 0; i < list.count; i++) {
        struct xml_node *node = list.items[i]->line > 0 ? node_of(edit, list.items[i], NULL, error) : NULL;
        if (node && part.param)
            xml_node_unset(node, part.param->name);
        else if (node)
            xml_node_remove(edit->document, node);
    }
    return true;
}

bool edit_apply(struct edit *edit, const struct message *message, struct error *error)
{
    bool adds = strcmp(message->address, PATH_ROOT "/add") == 0;
    bool removes = strcmp(message->address, PATH_ROOT "/remove") == 0;
    if (message->count == 0 || ((adds || removes) && !message->arguments->text))
        return error_set(error, "%.120s needs %s", message->address,
                         adds || removes ? "an address" : "a value");
    struct part part;
    if (!path_find(edit->show, adds || removes ? message->arguments->text : message->address, &part, error))
        return false;
    if (part.param) {
        edit->touched =
            memory_reserve(edit->touched, &edit->touched_capacity, edit->touched_count + 1, sizeof part);
        edit->touched[edit->touched_count++] = part;
    }
    if (adds || removes)
        return adds ? add(edit, part, message, error) : remove_part(edit, part, error);

    if (!part.param)
        return error_set(error, "%.120s is a group, not a parameter", message->address);
    struct xml_node *node = node_of(edit, part.element, part.parent, error);
    if (node)
        set_attribute(node, part.param, message->arguments, message->count);
    return node != NULL;
}

bool edit_is_plausible(const struct show *show, const struct message *message)
{
    struct part part;
    struct error ignored;
    if (message->count == 0 || !path_find(show, message->address, &part, &ignored) || !part.param)
        return false;
    struct buffer text = {0};
    struct arena arena = {0};
    argument_to_text(part.param, message->arguments, message->count, &text);
    bool ok = param_parse(part.param, buffer_text(&text),
                          arena_array(&arena, 1, part.param->offset + part.param->size),
                          (struct param_store){&arena}, &ignored);
    arena_free(&arena);
    buffer_free(&text);
    return ok;
}

struct show *edit_read(const struct edit *edit, const struct schema *const *layers, struct error *error)
{
    struct buffer xml = {0};
    xml_document_write(edit->document, &xml);
    struct show *show =
        show_read(&(struct show_origin){"the changed show", xml.data, xml.size,
                                        .inherited = &edit->show->assets, .before = edit->show},
                  layers, error);
    buffer_free(&xml);
    return show;
}

void edit_free(struct edit *edit)
{
    if (edit->document)
        xml_document_free(edit->document);
    free(edit->touched);
}

/* Returns how many there were. */
static size_t unset_secrets(struct xml_document *document, const struct element *element)
{
    size_t count = 0;
    for (const struct param *param = element->schema->params; param->name; param++) {
        if (param->is_secret && schema_is_given(element, param->name)) {
            xml_node_unset(xml_document_find(document, element->number), param->name);
            count++;
        }
    }
    for (const struct child *child = element->schema->children; child && child->max; child++) {
        struct element *only;
        struct list list = schema_children(element, child, &only);
        for (size_t i = 0; i < list.count; i++)
            count += unset_secrets(document, list.items[i]);
    }
    return count;
}

void edit_write_without_secrets(const struct show *show, struct buffer *out)
{
    struct xml_document *document = xml_document_open(show->xml.data, show->xml.size);
    /* Written anew, a show may grow by a few bytes, and so past the limit. */
    if (unset_secrets(document, &show->element) + xml_document_drop_comments(document) > 0)
        xml_document_write(document, out);
    else
        buffer_bytes(out, show->xml.data, show->xml.size);
    xml_document_free(document);
}
