#include "shared/map/tiled/xml.h"

#include <expat.h>
#include <string.h>

#include "shared/base/bytes.h"
#include "shared/base/limits.h"
#include "shared/base/text.h"

// Elements that are not listed are skipped with all that they hold.
typedef struct {
    const char *element;
    const char *list;     // of the parent, which the element joins; NULL if it only adds to the parent
    const char *type;     // of a layer
    const char *text_key; // receives the text
    bool is_member;       // of the parent, under the element's name
} rule;

static const rule rules[] = {
    {"tileset", .list = "tilesets"},
    {"tile", .list = "tiles"},
    {"layer", .list = "layers", .type = "tilelayer"},
    {"objectgroup", .list = "layers", .type = "objectgroup"},
    {"group", .list = "layers", .type = "group"},
    {"object", .list = "objects"},
    {"tileoffset", .is_member = true},
    {"image", .is_member = true},
    {"ellipse", .is_member = true},
    {"polygon", .is_member = true},
    {"polyline", .is_member = true},
    {"properties", .list = NULL},
    {"property", .list = "properties", .text_key = "value"},
    {"data", .text_key = "data"},
    {"chunk", .list = "chunks", .text_key = "data"},
};

typedef struct {
    json_t *node; // NULL while skipping
    const char *text_key;
} level;

typedef struct {
    XML_Parser parser;
    json_t *root;
    level levels[MYR_MAX_TILED_DEPTH + 1];
    uint32_t depth, elements;
    myr_writer text;
    myr_error *error;
    bool failed;
} converter;

static void stop(converter *c) {
    c->failed = true;
    XML_StopParser(c->parser, XML_FALSE);
}

static const rule *rule_for(const char *element) {
    for (size_t i = 0; i < MYR_COUNT_OF(rules); i++)
        if (myr_names_match(rules[i].element, element)) return &rules[i];
    return NULL;
}

static json_t *join_list(json_t *parent, const char *key) {
    if (!json_is_array(json_object_get(parent, key))) json_object_set_new(parent, key, json_array());
    json_t *node = json_object();
    json_array_append_new(json_object_get(parent, key), node);
    return node;
}

// The oldest encoding has an element for each cell. Those are rewritten as CSV.
static void add_cell(converter *c, const char **attributes) {
    const char *gid = "0";
    for (; *attributes; attributes += 2)
        if (myr_names_match(attributes[0], "gid")) gid = attributes[1];
    myr_write_bytes(&c->text, gid, strlen(gid));
    myr_write_u8(&c->text, ',');
}

static level open_level(converter *c, json_t *parent, const char *element, const char **attributes) {
    const rule root_rule = {.type = element}, *r = parent ? rule_for(element) : &root_rule;
    if (!r) return (level){0};
    json_t *node = !parent ? (c->root = json_object()) : r->list ? join_list(parent, r->list) : parent;
    if (r->is_member) json_object_set_new(parent, r->element, node = json_object());
    for (; *attributes; attributes += 2)
        if (node != parent || !json_object_get(node, attributes[0]))
            json_object_set_new(node, attributes[0], json_string(attributes[1]));
    if (r->type) json_object_set_new(node, "type", json_string(r->type));
    if (node != parent)
        json_object_set_new(node, "line", json_integer((json_int_t)XML_GetCurrentLineNumber(c->parser)));
    c->text.size = 0;
    return (level){node, r->text_key};
}

static void on_start(void *context, const char *element, const char **attributes) {
    converter *c = context;
    if (c->depth == MYR_MAX_TILED_DEPTH) {
        myr_error_set(c->error, "elements nest more than %d deep", MYR_MAX_TILED_DEPTH);
        stop(c);
        return;
    }
    level parent = c->levels[c->depth++];
    c->levels[c->depth] = (level){0};
    if (parent.text_key && myr_names_match(element, "tile")) {
        add_cell(c, attributes);
    } else if (++c->elements > MYR_MAX_TILED_ELEMENTS) {
        myr_error_set(c->error, "there are more than %d elements", MYR_MAX_TILED_ELEMENTS);
        stop(c);
    } else if (parent.node || c->depth == 1) {
        c->levels[c->depth] = open_level(c, parent.node, element, attributes);
    }
}

static void on_text(void *context, const char *text, int size) {
    converter *c = context;
    if (c->levels[c->depth].text_key) myr_write_bytes(&c->text, text, (size_t)size);
}

static void on_end(void *context, const char *element) {
    (void)element;
    converter *c = context;
    level ended = c->levels[c->depth--];
    if (!ended.text_key) return;
    myr_write_u8(&c->text, 0);
    const char *text = myr_text_trim((char *)c->text.data);
    if (*text) json_object_set_new(ended.node, ended.text_key, json_string_nocheck(text));
    c->text.size = 0;
}

// Expat fetches nothing unless it is given a handler to do so. A file's own entities could still multiply it.
static void on_entity(void *context, const char *name, int is_parameter, const char *value, int size,
                      const char *base, const char *system_id, const char *public_id, const char *notation) {
    (void)name, (void)is_parameter, (void)value, (void)size, (void)base, (void)system_id, (void)public_id,
        (void)notation;
    converter *c = context;
    myr_error_set(c->error, "XML entities are not read");
    stop(c);
}

json_t *myr_tiled_from_xml(const char *text, size_t size, myr_error *error) {
    converter c = {.parser = XML_ParserCreate(NULL), .error = error};
    MYR_ASSERT(c.parser && size <= INT32_MAX);
    XML_SetUserData(c.parser, &c);
    XML_SetElementHandler(c.parser, on_start, on_end);
    XML_SetCharacterDataHandler(c.parser, on_text);
    XML_SetEntityDeclHandler(c.parser, on_entity);
    // The declaration has to come first, though blank lines before it do no harm.
    size_t blank = strspn(text, " \t\n"), skipped = strncmp(text + blank, "<?xml", 5) == 0 ? blank : 0;
    if (XML_Parse(c.parser, text + skipped, (int)(size - skipped), XML_TRUE) != XML_STATUS_OK) {
        enum XML_Error code = XML_GetErrorCode(c.parser);
        bool cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN;
        if (!c.failed) myr_error_set(error, "%s", cut ? "the file ends too soon" : XML_ErrorString(code));
        myr_error_prefix(error, "line %lu", (unsigned long)XML_GetCurrentLineNumber(c.parser));
        json_decref(c.root);
        c.root = NULL;
    }
    XML_ParserFree(c.parser);
    myr_writer_free(&c.text);
    return c.root;
}
