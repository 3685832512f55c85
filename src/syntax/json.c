#include "syntax/json.h"

#include "base/system.h"
#include "syntax/limits.h"

#include <cjson/cJSON.h>
#include <string.h>

typedef struct Parser {
    const Source *source;
    const char *text;
    uint32_t at;
    size_t values;
    Arena *arena; /* Null while passing over a value. */
    bool outlines;
    Diagnostics *diagnostics;
} Parser;

static bool fail(const Parser *parser, uint32_t at, const char *message)
{
    diagnostics_add(parser->diagnostics, DIAGNOSTIC_ERROR,
                    (Place){.source = parser->source, .offset = at}, "%s", message);
    source_note_includes(parser->diagnostics, parser->source);
    return false;
}

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Names the habit behind an unexpected character, when there is a known one. */
static bool unexpected(const Parser *parser, const char *expected)
{
    static const struct {
        const char *prefix, *cause;
    } causes[] = {
        {"<<<<<<<", NULL},
        {"=======", NULL},
        {">>>>>>>", NULL},
        {"|||||||", NULL},
        {"'", "single quotes are not JSON; use double quotes (\")"},
        {"\xe2\x80\x9c", "curly quotes are not JSON; use straight double quotes (\")"},
        {"\xe2\x80\x9d", "curly quotes are not JSON; use straight double quotes (\")"},
        {"\xe2\x80\x98", "curly quotes are not JSON; use straight double quotes (\")"},
        {"\xe2\x88\x92", "this is a typographic minus sign; use a hyphen (-)"},
        {"\xc2\xa0", "this is a no-break space; use an ordinary space"},
        {"/*", "this comment is never closed with */"},
        {"#", "a colour needs quotes, as in \"#ff8000\", and a comment starts with //"},
    };
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (starts_with(parser->text + parser->at, causes[i].prefix)) {
            return fail(parser, parser->at,
                        causes[i].cause ? causes[i].cause
                                        : "this is a merge-conflict marker; resolve the conflict");
        }
    }
    char message[200];
    snprintf(message, sizeof message, "%s%s",
             parser->at == parser->source->size ? "the file ends too soon; " : "", expected);
    return fail(parser, parser->at, message);
}

uint32_t json_skip_blank(const Source *source, uint32_t offset)
{
    for (const char *text = source->text;;) {
        const char c = text[offset], *close = NULL;
        if (c == ' ' || c == '\n' || c == '\t' || c == '\r') {
            offset++;
        } else if (c == '/' && text[offset + 1] == '/') {
            offset = source_line_end(source, offset);
        } else if (c == '/' && text[offset + 1] == '*' &&
                   (close = strstr(text + offset + 2, "*/"))) {
            offset = (uint32_t)(close + 2 - text);
        } else {
            return offset;
        }
    }
}

static char peek(Parser *parser)
{
    parser->at = json_skip_blank(parser->source, parser->at);
    return parser->text[parser->at];
}

static cJSON *decode(const char *text, size_t size)
{
    mutex_lock(mutex_of_process()); /* cJSON writes a global on every parse. */
    cJSON *value = cJSON_ParseWithLength(text, size);
    mutex_unlock(mutex_of_process());
    return value;
}

static const char *skip_digits(const char *c)
{
    while (ascii_is_digit(*c)) {
        c++;
    }
    return c;
}

/* The length of the longest JSON number that the text starts with. */
static size_t number_size(const char *text)
{
    const char *c = text + (*text == '-');
    if (!ascii_is_digit(*c)) {
        return 0;
    }
    c = *c == '0' ? c + 1 : skip_digits(c);
    if (*c == '.' && ascii_is_digit(c[1])) {
        c = skip_digits(c + 1);
    }
    if (*c == 'e' || *c == 'E') {
        const char *exponent = c + 1 + (c[1] == '+' || c[1] == '-');
        c = ascii_is_digit(*exponent) ? skip_digits(exponent) : c;
    }
    return (size_t)(c - text);
}

double json_decode_number(const char *text, size_t size)
{
    cJSON *value = decode(text, size);
    if (!value) {
        memory_exhausted();
    }
    const double number = value->valuedouble;
    cJSON_Delete(value);
    return number;
}

bool json_read_number(const char *text, double *out)
{
    const size_t size = number_size(text);
    if (!size || text[size]) {
        return false;
    }
    *out = json_decode_number(text, size);
    return true;
}

static bool parse_number(Parser *parser, Node *node)
{
    const char *text = parser->text + parser->at;
    const size_t size = number_size(text);
    if (size && ascii_lower(text[size]) == 'f') {
        return fail(parser, parser->at, "a number takes no \"f\" suffix");
    }
    if (!size || text[size] == '.' || ascii_is_digit(text[size])) {
        return fail(parser, parser->at,
                    "this is not a JSON number: write 0.5, 5 or -5, with digits on both sides of "
                    "the point and no leading zero or plus sign");
    }
    node->type = NODE_NUMBER;

    parser->at += (uint32_t)size;
    return true;
}

static bool check_escape(const Parser *parser, const char *escape)
{
    const uint32_t at = (uint32_t)(escape - parser->text);
    if (starts_with(escape, "\\u0000")) {
        return fail(parser, at, "a string may not hold NUL");
    }
    bool known = escape[1] && strchr("\"\\/bfnrtu", escape[1]);
    for (int i = 2; known && escape[1] == 'u' && i < 6; i++) {
        known = escape[i] && strchr("0123456789abcdefABCDEF", escape[i]);
    }
    return known || fail(parser, at, "unknown escape; in a path, write / or \\\\ for a backslash");
}

static bool parse_string(Parser *parser, const char **out)
{
    const uint32_t start = parser->at;
    const char *c = parser->text + start + 1;
    bool escaped = false;
    for (; *c != '"'; c++) {
        if ((unsigned char)*c < 0x20) {
            if (*c && *c != '\n' && *c != '\r') {
                return fail(parser, (uint32_t)(c - parser->text),
                            "a control character in a string must be escaped");
            }
            return fail(parser, start, "this string is not closed with a straight double quote");
        }
        if (*c == '\\') {
            if (!check_escape(parser, c++)) {
                return false;
            }
            escaped = true;
        }
    }
    parser->at = (uint32_t)(c + 1 - parser->text);
    if (parser->arena && escaped) {
        cJSON *value = decode(parser->text + start, parser->at - start);
        if (!value) {
            return fail(parser, start, "this string holds half of a \\u surrogate pair");
        }
        *out = arena_copy_string(parser->arena, value->valuestring);
        cJSON_Delete(value);
    } else if (parser->arena) {
        *out = arena_copy(parser->arena, parser->text + start + 1, parser->at - start - 2);
    }
    return true;
}

static bool parse_key(Parser *parser, Node *node)
{
    const char c = parser->text[parser->at], *here = parser->text + parser->at;
    if (ascii_is_digit(c) && here[-1] == ',' && ascii_is_digit(here[-2])) {
        return fail(parser, parser->at - 1, "write a decimal point, not a decimal comma");
    }
    if (c == '_' || (ascii_lower(c) >= 'a' && ascii_lower(c) <= 'z')) {
        return fail(parser, parser->at, "this key is unquoted; put it in double quotes");
    }
    if (c != '"') {
        return unexpected(parser, "expected a key in double quotes, or }");
    }
    node->key_start = parser->at;
    if (!parse_string(parser, &node->key)) {
        return false;
    }
    if (peek(parser) != ':') {
        return unexpected(parser, "expected : after the key");
    }
    parser->at++;
    return true;
}

/* A small object is searched; `keys` takes over as it grows. */
static const Node *find_repeat(Map *keys, const Node *object, const Node *member)
{
    enum { SMALL = 16 };
    if (object->count < SMALL) {
        return node_named(object, member->key);
    }
    for (const Node *old = keys->count ? NULL : object->first; old; old = old->next) {
        map_put(keys, hash_string(0, old->key), old);
    }
    const Node *first = map_get(keys, hash_string(0, member->key));
    map_put(keys, hash_string(0, member->key), first ? first : member);
    return first;
}

static bool parse_value(Parser *parser, Node *node, int depth);

static bool outline_child(Parser *parser, Node *root)
{
    Arena *arena = parser->arena;
    Node child = {.key = ""};
    if (root->type == NODE_OBJECT && !parse_key(parser, &child)) {
        return false;
    }
    const bool wanted = words_match(child.key, "include") || words_match(child.key, "version");
    Node *node = wanted ? ARENA_NEW(arena, Node, 1) : &child;
    *node = child;
    parser->arena = wanted ? arena : NULL;
    const bool ok = parse_value(parser, node, 1);
    parser->arena = arena;
    if (wanted) {
        node_append(root, node);
    }
    return ok;
}

static bool parse_child(Parser *parser, Node *container, Map *keys, int depth)
{
    if (parser->outlines && depth == 1) {
        return outline_child(parser, container);
    }
    Node scratch = {0};
    Node *child = parser->arena ? ARENA_NEW(parser->arena, Node, 1) : &scratch;
    if ((container->type == NODE_OBJECT && !parse_key(parser, child)) ||
        !parse_value(parser, child, depth)) {
        return false;
    }
    const Node *first = child->key ? find_repeat(keys, container, child) : NULL;
    if (first) {
        node_key_error(parser->diagnostics, child, "the key \"%s\" is repeated", child->key);
        node_note(parser->diagnostics, first, "it is first given here");
    } else if (parser->arena) {
        node_append(container, child);
    }
    return true;
}

static bool parse_container(Parser *parser, Node *node, int depth)
{
    if (depth > MAX_NESTING) {
        return fail(parser, parser->at, "nesting is deeper than the limit of 64");
    }
    const bool object = parser->text[parser->at++] == '{';
    const char close = object ? '}' : ']';
    node->type = object ? NODE_OBJECT : NODE_LIST;
    Map keys = {0};
    bool ok = true;
    while (ok && peek(parser) != close) {
        ok = parse_child(parser, node, &keys, depth);
        const uint32_t end = parser->at;
        if (!ok || peek(parser) == close) {
            break;
        }
        const char c = parser->text[parser->at];
        if (c == ',') {
            parser->at++;
        } else if (c == '"' || c == '{' || c == '[' || ascii_is_digit(c)) {
            ok = fail(parser, end, "a comma is missing here");
        } else {
            ok = unexpected(parser, object ? "expected , or }" : "expected , or ]");
        }
    }
    map_release(&keys);
    parser->at++;
    return ok;
}

static bool parse_word(Parser *parser, Node *node)
{
    static const char *const words[] = {"null", "false", "true"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (starts_with(parser->text + parser->at, words[i])) {
            node->type = i ? NODE_BOOL : NODE_NULL;
            node->truth = i == 2;
            parser->at += (uint32_t)strlen(words[i]);
            return true;
        }
    }
    return unexpected(
        parser,
        "expected a value; text needs double quotes, and true, false and null are lower case");
}

static bool parse_value(Parser *parser, Node *node, int depth)
{
    const char c = peek(parser);
    if (++parser->values > MAX_VALUES) {
        return fail(parser, parser->at, "the scene holds more than the limit of 8,000,000 values");
    }
    node->source = parser->source;
    node->start = parser->at;
    bool ok = false;
    if (c == '{' || c == '[') {
        ok = parse_container(parser, node, depth + 1);
    } else if (c == '"') {
        node->type = NODE_STRING;
        ok = parse_string(parser, &node->string);
    } else if (ascii_is_digit(c) || c == '-' || c == '+' || c == '.') {
        ok = parse_number(parser, node);
    } else {
        ok = parse_word(parser, node);
    }
    node->end = parser->at;
    return ok;
}

static bool check_encoding(const Parser *parser)
{
    for (uint32_t at = 0; at < parser->source->size; at++) {
        if ((signed char)parser->text[at] <= 0) {
            uint32_t c = 0;
            const size_t size = utf8_decode(parser->text + at, parser->source->size - at, &c);
            if (!c) {
                return fail(parser, at, "this is not UTF-8 text; save the file as UTF-8");
            }
            at += (uint32_t)size - 1;
        }
    }
    return true;
}

static Parser parser_for(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    return (Parser){.source = source,
                    .text = source->text,
                    .at = (uint32_t)utf8_mark_size(source->text, source->size),
                    .arena = arena,
                    .diagnostics = diagnostics};
}

Node *json_outline(Arena *arena, const Source *source, size_t *value_count,
                   Diagnostics *diagnostics)
{
    Parser parser = parser_for(arena, source, diagnostics);
    parser.values = *value_count;
    parser.outlines = true;
    if (!check_encoding(&parser)) {
        return NULL;
    }
    if (!peek(&parser)) {
        fail(&parser, parser.at, "the file is empty; the smallest scene is {}");
        return NULL;
    }
    Node *root = ARENA_NEW(arena, Node, 1);
    const bool ok = parse_value(&parser, root, 0) &&
                    (!peek(&parser) || unexpected(&parser, "expected the end of the file"));
    *value_count = parser.values;
    return ok ? root : NULL;
}

Node *json_build(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    Parser parser = parser_for(arena, source, diagnostics);
    Node *root = ARENA_NEW(arena, Node, 1);
    return parse_value(&parser, root, 0) ? root : NULL;
}

Node *json_parse(Arena *arena, const Source *source, size_t *value_count, Diagnostics *diagnostics)
{
    return json_outline(arena, source, value_count, diagnostics)
               ? json_build(arena, source, diagnostics)
               : NULL;
}

Node *json_try(Arena *arena, const char *name, const char *text)
{
    Diagnostics ignored = {0};
    size_t count = 0;
    Node *node =
        json_parse(arena, source_create(arena, name, text, strlen(text)), &count, &ignored);
    node = ignored.errors ? NULL : node;
    diagnostics_release(&ignored);
    return node;
}
