#include "syntax/json.h"

#include "base/system.h"
#include "syntax/limits.h"

#include <cjson/cJSON.h>
#include <string.h>

enum {
    MEMBER_DEPTH = 1,      /* Of the root's children. */
    LARGEST_SEARCHED = 16, /* A larger object's keys are hashed, to find a repeated one. */
    UNICODE_DIGITS = 4,    /* In a \u escape. */
};

/* A recursive descent. Each parse_ function starts at `at` and moves it past what it reads. It
 * returns false after reporting an error, which ends the parse. */
typedef struct Parser {
    const Source *source;
    const char *text; /* The source's. Its terminator stops every scan. */
    uint32_t at;
    size_t value_count, most_values;
    Arena *arena; /* Null while passing over a value, which is checked but not kept. */
    bool is_outlining;
    bool is_lenient; /* As json_parse_export says. */
    Diagnostics *diagnostics;
} Parser;

static bool fail_as(const Parser *parser, Code code, uint32_t offset, const char *message)
{
    const Place place = {.source = parser->source, .offset = offset};
    diagnostics_add(parser->diagnostics, code, place, "%s", message);
    source_note_includes(parser->diagnostics, parser->source);
    return false;
}

static bool fail(const Parser *parser, uint32_t offset, const char *message)
{
    return fail_as(parser, CODE_SYNTAX, offset, message);
}

/* Names the habit behind an unexpected character, when there is a known one. */
static bool fail_unexpected(const Parser *parser, const char *expected)
{
    static const char conflict[] = "this is a merge-conflict marker; resolve the conflict";
    static const char curly[] = "curly quotes are not JSON; use straight double quotes (\")";
    static const struct {
        const char *prefix, *cause;
    } habits[] = {
        {"<<<<<<<", conflict},
        {"=======", conflict},
        {">>>>>>>", conflict},
        {"|||||||", conflict},
        {"'", "single quotes are not JSON; use double quotes (\")"},
        {"\xe2\x80\x9c", curly},
        {"\xe2\x80\x9d", curly},
        {"\xe2\x80\x98", curly},
        {"\xe2\x88\x92", "this is a typographic minus sign; use a hyphen (-)"},
        {"\xc2\xa0", "this is a no-break space; use an ordinary space"},
        {"/*", "this comment is never closed with */"},
        {"#", "a colour needs quotes, as in \"#ff8000\", and a comment starts with //"},
    };
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (string_starts_with(parser->text + parser->at, habits[i].prefix)) {
            return fail(parser, parser->at, habits[i].cause);
        }
    }
    if (parser->at < parser->source->size) {
        return fail(parser, parser->at, expected);
    }
    Text message = {0};
    text_format(&message, "the file ends too soon; %s", expected);
    fail(parser, parser->at, message.data);
    text_release(&message);
    return false;
}

/* Past the comment at `offset`. It stays where it is if there is none, or one is never closed. */
static uint32_t skip_comment(const Source *source, uint32_t offset)
{
    const char *text = source->text + offset;
    if (string_starts_with(text, "//")) {
        return source_line_end(source, offset);
    }
    const char *close = string_starts_with(text, "/*") ? strstr(text + strlen("/*"), "*/") : NULL;
    return close ? (uint32_t)(close + strlen("*/") - source->text) : offset;
}

uint32_t json_skip_blank(const Source *source, uint32_t offset)
{
    const char *text = source->text;
    for (;;) {
        const char c = text[offset];
        if (c == ' ' || c == '\n' || c == '\t' || c == '\r') {
            offset++;
            continue;
        }
        const uint32_t after = c == '/' ? skip_comment(source, offset) : offset;
        if (after == offset) {
            return offset;
        }
        offset = after;
    }
}

/* Moves to the next character that counts, and returns it. */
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
    const char *c = *text == '-' ? text + 1 : text;
    if (!ascii_is_digit(*c)) {
        return 0;
    }
    c = *c == '0' ? c + 1 : skip_digits(c);
    if (*c == '.' && ascii_is_digit(c[1])) {
        c = skip_digits(c + 1);
    }
    if (*c == 'e' || *c == 'E') {
        const bool has_sign = c[1] == '+' || c[1] == '-';
        const char *exponent = has_sign ? c + 2 : c + 1;
        if (ascii_is_digit(*exponent)) {
            c = skip_digits(exponent);
        }
    }
    return (size_t)(c - text);
}

double json_decode_number(const char *text, size_t size)
{
    cJSON *value = decode(text, size);
    if (!value) {
        memory_exhausted(); /* The grammar has been checked, so nothing else can fail. */
    }
    const double number = value->valuedouble;
    cJSON_Delete(value);
    return number;
}

bool json_is_number(const char *text)
{
    const size_t size = number_size(text);
    return size > 0 && text[size] == '\0';
}

bool json_read_number(const char *text, double *out)
{
    if (!json_is_number(text)) {
        return false;
    }
    *out = json_decode_number(text, strlen(text));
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

static bool is_known_escape(const char *backslash)
{
    const char letter = backslash[1];
    if (letter != 'u') {
        return letter != '\0' && strchr("\"\\/bfnrt", letter);
    }
    for (size_t i = 0; i < UNICODE_DIGITS; i++) {
        const char digit = backslash[strlen("\\u") + i];
        if (digit == '\0' || !strchr(HEX_DIGITS, digit)) {
            return false;
        }
    }
    return true;
}

static bool check_escape(const Parser *parser, uint32_t offset)
{
    if (!parser->is_lenient && string_starts_with(parser->text + offset, "\\u0000")) {
        return fail(parser, offset, "a string may not hold NUL");
    }
    if (!is_known_escape(parser->text + offset)) {
        return fail(parser, offset, "unknown escape; in a path, write / or \\\\ for a backslash");
    }
    return true;
}

/* Checks a string and moves past it. */
static bool scan_string(Parser *parser, bool *has_escapes)
{
    const char *text = parser->text;
    uint32_t at = parser->at + 1;
    for (; text[at] != '"'; at++) {
        const char c = text[at];
        if ((unsigned char)c < ' ') {
            if (c == '\0' || c == '\n' || c == '\r') {
                return fail(parser, parser->at,
                            "this string is not closed with a straight double quote");
            }
            return fail(parser, at, "a control character in a string must be escaped");
        }
        if (c == '\\') {
            if (!check_escape(parser, at)) {
                return false;
            }
            *has_escapes = true;
            at++; /* What it escapes may be a quote. */
        }
    }
    parser->at = at + 1;
    return true;
}

/* Leaves `out` alone while passing over a value. */
static bool parse_string(Parser *parser, const char **out)
{
    const uint32_t start = parser->at;
    bool has_escapes = false;
    if (!scan_string(parser, &has_escapes)) {
        return false;
    }
    if (!parser->arena) {
        return true;
    }
    const char *quoted = parser->text + start;
    const size_t size = parser->at - start;
    if (!has_escapes) {
        *out = arena_copy(parser->arena, quoted + 1, size - strlen("\"\""));
        return true;
    }
    cJSON *value = decode(quoted, size);
    if (!value) {
        return fail(parser, start, "this string holds half of a \\u surrogate pair");
    }
    *out = arena_copy_string(parser->arena, value->valuestring);
    cJSON_Delete(value);
    return true;
}

/* It looks back no farther than the object's brace. */
static bool fail_without_key(const Parser *parser)
{
    const char *here = parser->text + parser->at;
    if (ascii_is_digit(here[0]) && here[-1] == ',' && ascii_is_digit(here[-2])) {
        return fail(parser, parser->at - 1, "write a decimal point, not a decimal comma");
    }
    if (here[0] == '_' || ascii_is_letter(here[0])) {
        return fail(parser, parser->at, "this key is unquoted; put it in double quotes");
    }
    return fail_unexpected(parser, "expected a key in double quotes, or }");
}

/* With its colon. */
static bool parse_key(Parser *parser, Node *member)
{
    if (parser->text[parser->at] != '"') {
        return fail_without_key(parser);
    }
    member->key_start = parser->at;
    if (!parse_string(parser, &member->key)) {
        return false;
    }
    if (peek(parser) != ':') {
        return fail_unexpected(parser, "expected : after the key");
    }
    parser->at++;
    return true;
}

/* The earlier member that has the key of a new one, or null. A small object is searched; `keys`
 * takes over as it grows. */
static const Node *find_repeat(Map *keys, const Node *object, const Node *member)
{
    if (object->count < LARGEST_SEARCHED) {
        return node_named(object, member->key);
    }
    if (keys->count == 0) {
        for (const Node *old = object->first; old; old = old->next) {
            map_put(keys, hash_string(0, old->key), old);
        }
    }
    const uint64_t hash = hash_string(0, member->key);
    const Node *earlier = map_get(keys, hash);
    if (!earlier) {
        map_put(keys, hash, member);
    }
    return earlier;
}

static bool parse_value(Parser *parser, Node *node, int depth);

/* Keeps a child of the root if the outline has it, and otherwise passes over it. */
static bool outline_child(Parser *parser, Node *root)
{
    Arena *arena = parser->arena;
    Node child = {.key = ""};
    if (root->type == NODE_OBJECT && !parse_key(parser, &child)) {
        return false;
    }
    if (words_match(child.key, "include") || words_match(child.key, "version")) {
        Node *kept = ARENA_NEW(arena, Node, 1);
        *kept = child;
        node_append(root, kept);
        return parse_value(parser, kept, MEMBER_DEPTH);
    }
    parser->arena = NULL;
    const bool ok = parse_value(parser, &child, MEMBER_DEPTH);
    parser->arena = arena;
    return ok;
}

static bool parse_child(Parser *parser, Node *container, Map *keys, int depth)
{
    if (parser->is_outlining && depth == MEMBER_DEPTH) {
        return outline_child(parser, container);
    }
    Node unkept = {0};
    Node *child = parser->arena ? ARENA_NEW(parser->arena, Node, 1) : &unkept;
    if (container->type == NODE_OBJECT && !parse_key(parser, child)) {
        return false;
    }
    if (!parse_value(parser, child, depth)) {
        return false;
    }
    if (!parser->arena) {
        return true;
    }
    const Node *earlier = child->key ? find_repeat(keys, container, child) : NULL;
    if (!earlier) {
        node_append(container, child);
    } else if (!parser->is_lenient) {
        node_key_error(parser->diagnostics, child, CODE_REPEATED_NAME, "the key \"%s\" is repeated",
                       child->key);
        node_note(parser->diagnostics, earlier, "it is first given here");
    }
    return true;
}

/* Moves past the comma after a child, or up to the closing bracket. */
static bool parse_separator(Parser *parser, char close)
{
    const uint32_t child_end = parser->at;
    const char c = peek(parser);
    if (c == ',') {
        parser->at++;
        return true;
    }
    if (c == close) {
        return true;
    }
    const bool starts_child = c == '"' || c == '{' || c == '[' || ascii_is_digit(c);
    if (starts_child) {
        return fail(parser, child_end, "a comma is missing here");
    }
    return fail_unexpected(parser, close == '}' ? "expected , or }" : "expected , or ]");
}

/* `depth` is that of its children. */
static bool parse_container(Parser *parser, Node *node, int depth)
{
    if (depth > MAX_NESTING) {
        return fail_as(parser, CODE_LIMIT, parser->at, "nesting is deeper than the limit of 64");
    }
    const bool is_object = parser->text[parser->at] == '{';
    const char close = is_object ? '}' : ']';
    node->type = is_object ? NODE_OBJECT : NODE_LIST;
    parser->at++;

    Map keys = {0};
    bool ok = true;
    while (ok && peek(parser) != close) {
        ok = parse_child(parser, node, &keys, depth) && parse_separator(parser, close);
    }
    map_release(&keys);
    parser->at++;
    return ok;
}

static bool parse_literal(Parser *parser, Node *node)
{
    static const struct {
        const char *text;
        NodeType type;
        bool truth;
    } literals[] = {
        {.text = "null", .type = NODE_NULL},
        {.text = "false", .type = NODE_BOOL, .truth = false},
        {.text = "true", .type = NODE_BOOL, .truth = true},
    };
    for (size_t i = 0; i < COUNT_OF(literals); i++) {
        if (string_starts_with(parser->text + parser->at, literals[i].text)) {
            node->type = (uint8_t)literals[i].type;
            node->truth = literals[i].truth;
            parser->at += (uint32_t)strlen(literals[i].text);
            return true;
        }
    }
    return fail_unexpected(
        parser,
        "expected a value; text needs double quotes, and true, false and null are lower case");
}

static bool parse_value(Parser *parser, Node *node, int depth)
{
    const char c = peek(parser);
    parser->value_count++;
    if (parser->value_count > parser->most_values) {
        return fail_as(parser, CODE_LIMIT, parser->at,
                       parser->is_lenient
                           ? "it holds more values than its limit"
                           : "the scene holds more than the limit of 8,000,000 values");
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
        ok = parse_literal(parser, node);
    }
    node->end = parser->at;
    return ok;
}

/* A NUL is refused as well: it is how UTF-16 shows. */
static bool check_encoding(const Parser *parser)
{
    const uint32_t size = parser->source->size;
    uint32_t at = 0;
    while (at < size) {
        const unsigned char byte = (unsigned char)parser->text[at];
        if (byte != '\0' && byte <= ASCII_LAST) {
            at++;
            continue;
        }
        uint32_t code_point = 0;
        const size_t length = utf8_decode(parser->text + at, size - at, &code_point);
        if (length == 0 || code_point == 0) {
            return fail_as(parser, CODE_UNREADABLE_FILE, at, NOT_UTF8_MESSAGE);
        }
        at += (uint32_t)length;
    }
    return true;
}

static Parser parser_for(Arena *arena, const Source *source, Diagnostics *diagnostics)
{
    return (Parser){.source = source,
                    .text = source->text,
                    .at = (uint32_t)utf8_mark_size(source->text, source->size),
                    .most_values = MAX_VALUES,
                    .arena = arena,
                    .diagnostics = diagnostics};
}

static bool parse_file(Parser *parser, Node *root)
{
    if (!check_encoding(parser)) {
        return false;
    }
    if (peek(parser) == '\0') {
        return fail(parser, parser->at, "the file is empty; the smallest scene is {}");
    }
    if (!parse_value(parser, root, 0)) {
        return false;
    }
    if (peek(parser) != '\0') {
        return fail_unexpected(parser, "expected the end of the file");
    }
    return true;
}

Node *json_outline(Arena *arena, const Source *source, size_t *value_count,
                   Diagnostics *diagnostics)
{
    Parser parser = parser_for(arena, source, diagnostics);
    parser.value_count = *value_count;
    parser.is_outlining = true;
    Node *root = ARENA_NEW(arena, Node, 1);
    const bool ok = parse_file(&parser, root);
    *value_count = parser.value_count;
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
    if (!json_outline(arena, source, value_count, diagnostics)) {
        return NULL;
    }
    return json_build(arena, source, diagnostics);
}

Node *json_parse_export(Arena *arena, const Source *source, size_t most_values,
                        Diagnostics *diagnostics)
{
    Parser parser = parser_for(arena, source, diagnostics);
    parser.is_lenient = true;
    parser.most_values = most_values;
    Node *root = ARENA_NEW(arena, Node, 1);
    if (!parse_value(&parser, root, 0)) {
        return NULL;
    }
    if (peek(&parser) != '\0') {
        fail_unexpected(&parser, "expected the end of the file");
        return NULL;
    }
    return root;
}

Node *json_try_source(Arena *arena, const Source *source)
{
    Diagnostics diagnostics = {0};
    size_t value_count = 0;
    Node *root = json_parse(arena, source, &value_count, &diagnostics);
    const bool is_sound = diagnostics.errors == 0;
    diagnostics_release(&diagnostics);
    return is_sound ? root : NULL;
}

Node *json_try(Arena *arena, const char *name, const char *text)
{
    return json_try_source(arena, source_create(arena, name, text, strlen(text)));
}

const char *json_string_end(const char *opening_quote)
{
    const char *c = opening_quote + 1;
    while (*c && *c != '"') {
        const bool is_escape = c[0] == '\\' && c[1] != '\0';
        c += is_escape ? 2 : 1;
    }
    return *c ? c + 1 : c;
}
