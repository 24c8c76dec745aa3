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

static void set_content(struct xml_node *node, const struct param *param, const char *text)
{
    xml_node_unset(node, param->name);
    xml_node_set_text(node, text);
}

static bool set_attribute(struct xml_node *node, const struct param *param, const struct argument *arguments,
                          size_t count, struct error *error)
{
    struct buffer text = {0};
    argument_to_text(param, arguments, count, &text);
    /* The whole show is checked later. This says what is wrong in the operator's own terms. */
    bool ok = param_takes(param, buffer_text(&text), error);
    if (ok && node && param->input_name)
        xml_node_set(xml_node_named(node, INPUT_SCHEMA.name, param->input_name), "value", buffer_text(&text));
    else if (ok && node && param->is_content)
        set_content(node, param, buffer_text(&text));
    else if (ok && node)
        xml_node_set(node, param->name, buffer_text(&text));
    buffer_free(&text);
    return ok;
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

/* From all the arguments but the first. OSC gives a name and then its value; JSON gives values that have
 * names. */
static bool set_attributes(struct xml_node *node, const struct schema *schema, const struct message *message,
                           struct error *error)
{
    for (size_t i = 1; i < message->count; i++) {
        const char *name =
            message->arguments[i].name ? message->arguments[i].name : message->arguments[i++].text;
        const struct param *param = find_settable(schema, name);
        if (!param || i == message->count)
            return error_set(error, "<%s> cannot be given \"%.80s\" here, or its value is missing",
                             schema->name, name ? name : "");
        if (!set_attribute(node, param, &message->arguments[i], 1, error))
            return false;
    }
    return true;
}

static bool add(struct edit *edit, struct part folder, const struct message *message, struct error *error)
{
    if (!folder.folder)
        return error_set(error, "%.120s is not a folder", message->arguments->text);
    const struct schema *schema = folder.folder->schema;
    struct xml_node *parent = node_of(edit, folder.element, NULL, error);
    return parent && set_attributes(xml_node_add(parent, schema->name), schema, message, error);
}

static bool rename_part(struct edit *edit, struct part part, const struct message *message,
                        struct error *error)
{
    const struct param *name =
        part.param || part.folder ? NULL : schema_find_param(part.element->schema, "name");
    if (!name || message->count != 2)
        return error_set(error, "%s takes the address of something that has a name, and the new name",
                         message->address);
    struct xml_node *node = node_of(edit, part.element, part.parent, error);
    return node && set_attribute(node, name, &message->arguments[1], 1, error);
}

static bool has_source_on_own_ports(const struct show *show)
{
    for (size_t i = 0; i < show->sources.count; i++)
        if (show_source_at(show, i)->inlet == 0)
            return true;
    return false;
}

/* Every other tracker must be treated as before. So what applied to all stays for them, as a nameless copy.
 */
static bool claim(struct edit *edit, struct part part, const struct message *message, struct error *error)
{
    if (part.param || (part.folder ? part.folder->schema : part.element->schema) != &SOURCE_SCHEMA ||
        (!part.folder && ((const struct show_source *)part.element)->connect.port))
        return error_set(error, "%s takes the address of the sources, or of one that does not dial",
                         message->address);
    struct xml_node *root = node_of(edit, &edit->show->element, NULL, error);
    struct xml_node *own =
        part.folder ? xml_node_add(root, SOURCE_SCHEMA.name) : node_of(edit, part.element, NULL, error);
    if (!part.folder)
        xml_node_unset(xml_node_copy(own), "name");
    else if (!has_source_on_own_ports(edit->show))
        xml_node_add(root, SOURCE_SCHEMA.name);
    return set_attributes(own, &SOURCE_SCHEMA, message, error);
}

static bool remove_part(struct edit *edit, struct part part, const struct message *message,
                        struct error *error)
{
    struct element *only = (struct element *)part.element;
    struct list list =
        part.folder ? schema_children(part.element, part.folder, &only) : (struct list){&only, 1, 1};
    if (!part.param && !part.folder && !part.parent)
        return error_set(error, "the whole show cannot be removed");
    for (size_t i = 0; i < list.count; i++) {
        struct xml_node *node = list.items[i]->line > 0 ? node_of(edit, list.items[i], NULL, error) : NULL;
        if (node && part.param && part.param->input_name)
            xml_node_remove(edit->document, xml_node_named(node, INPUT_SCHEMA.name, part.param->input_name));
        else if (node && part.param && part.param->is_content)
            set_content(node, part.param, "");
        else if (node && part.param)
            xml_node_unset(node, part.param->name);
        else if (node)
            xml_node_remove(edit->document, node);
    }
    return true;
}

static bool set(struct edit *edit, struct part part, const struct message *message, struct error *error)
{
    if (!part.param)
        return error_set(error, "%.120s is a group, not a parameter", message->address);
    struct xml_node *node = node_of(edit, part.element, part.parent, error);
    return node && set_attribute(node, part.param, message->arguments, message->count, error);
}

typedef bool editor(struct edit *edit, struct part part, const struct message *message, struct error *error);

static editor *editor_for(const char *address)
{
    static const struct {
        const char *address;
        editor *apply;
    } verbs[] = {{PATH_ROOT "/add", add},
                 {PATH_ROOT "/remove", remove_part},
                 {PATH_ROOT "/rename", rename_part},
                 {PATH_ROOT "/claim", claim}};
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        if (strcmp(address, verbs[i].address) == 0)
            return verbs[i].apply;
    return set;
}

bool edit_is_verb(const char *address)
{
    return editor_for(address) != set;
}

bool edit_apply(struct edit *edit, const struct message *message, struct error *error)
{
    bool is_verb = edit_is_verb(message->address);
    if (message->count == 0 || (is_verb && !message->arguments->text))
        return error_set(error, "%.120s needs %s", message->address, is_verb ? "an address" : "a value");
    struct part part;
    if (!path_find(edit->show, is_verb ? message->arguments->text : message->address, &part, error))
        return false;
    if (part.param) {
        edit->touched =
            memory_reserve(edit->touched, &edit->touched_capacity, edit->touched_count + 1, sizeof part);
        edit->touched[edit->touched_count++] = part;
    }
    return editor_for(message->address)(edit, part, message, error);
}

bool edit_is_plausible(const struct show *show, const struct message *message)
{
    struct part part;
    struct error ignored;
    return message->count > 0 && path_find(show, message->address, &part, &ignored) && part.param &&
           set_attribute(NULL, part.param, message->arguments, message->count, &ignored);
}

struct show *edit_read(const struct edit *edit, const struct schema *const *layers, struct error *error)
{
    struct buffer xml = {0};
    xml_document_write(edit->document, &xml);
    struct show *show =
        show_read(&(struct show_origin){NULL, xml.data, xml.size, .inherited = &edit->show->assets,
                                        .before = edit->show},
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
