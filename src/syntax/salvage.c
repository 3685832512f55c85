#include "syntax/salvage.h"

#include "syntax/json.h"
#include "syntax/limits.h"
#include "syntax/spacing.h"

typedef struct Salvager {
    Arena *arena;
    const Source *source;
    uint32_t at;
    size_t value_count;
} Salvager;

static bool is_one_of(char c, const char *characters)
{
    return c != '\0' && strchr(characters, c) != NULL;
}

/* What follows a quote says whether it closes a string, or opens the next one on the line. */
static bool closes_string(const Source *source, uint32_t quote)
{
    const char next = source->text[quote + 1];
    return next == '\0' || is_one_of(next, " \t\r\n,:]}/");
}

/* One that is not closed stops short of what looks like the rest of its line. */
static uint32_t string_end(const Source *source, uint32_t start)
{
    const char *text = source->text;
    uint32_t at = start + 1;
    while (text[at] != '\0' && !is_one_of(text[at], "\"\r\n")) {
        const bool is_escape = text[at] == '\\' && is_one_of(text[at + 1], "\"\\");
        at += is_escape ? 2 : 1;
    }
    if (text[at] == '"' && closes_string(source, at)) {
        return at + 1;
    }
    uint32_t end = start + 1;
    while (end < at && !is_one_of(text[end], ",}]")) {
        end++;
    }
    return spacing_before_spaces(source, end);
}

uint32_t salvage_token_end(const Source *source, uint32_t start)
{
    if (source->text[start] == '"') {
        return string_end(source, start);
    }
    return start + (uint32_t)strcspn(source->text + start, " \t\r\n,:[]{}\"/");
}

/* At the limit on values, the text ends. */
static char peek(Salvager *salvager)
{
    if (salvager->value_count >= MAX_VALUES) {
        return '\0';
    }
    salvager->at = json_skip_blank(salvager->source, salvager->at);
    return salvager->source->text[salvager->at];
}

/* Moves past a string or a word, and returns what it says. */
static const char *take_token(Salvager *salvager)
{
    const char *token = salvager->source->text + salvager->at;
    const size_t size = salvage_token_end(salvager->source, salvager->at) - salvager->at;
    salvager->at += (uint32_t)size;
    if (token[0] != '"') {
        return arena_copy(salvager->arena, token, size);
    }
    if (memchr(token, '\\', size)) {
        const Node *decoded =
            json_try(salvager->arena, "", arena_copy(salvager->arena, token, size));
        if (decoded) {
            return decoded->string;
        }
    }
    const bool is_closed = size > 1 && token[size - 1] == '"';
    return arena_copy(salvager->arena, token + 1, size - (is_closed ? 2 : 1));
}

static bool is_at_key(const Salvager *salvager)
{
    const Source *source = salvager->source;
    const uint32_t end = salvage_token_end(source, salvager->at);
    return end > salvager->at && source->text[spacing_after_spaces(source, end)] == ':';
}

static bool starts_token(char c)
{
    return c != '\0' && !is_one_of(c, ",:[]{}/");
}

static void read_word(Salvager *salvager, Node *node)
{
    const char *word = take_token(salvager);
    if (json_is_number(word)) {
        node->type = NODE_NUMBER;
    } else if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0) {
        node->type = NODE_BOOL;
        node->truth = word[0] == 't';
    }
}

static void read_container(Salvager *salvager, Node *container, int depth);

static void read_value(Salvager *salvager, Node *node, int depth)
{
    const char c = peek(salvager);
    salvager->value_count++;
    node->start = salvager->at;
    if (c == '"') {
        node->type = NODE_STRING;
        node->string = take_token(salvager);
    } else if (c != '{' && c != '[') {
        read_word(salvager, node);
    } else if (depth < MAX_NESTING) {
        node->type = c == '{' ? NODE_OBJECT : NODE_LIST;
        salvager->at++;
        read_container(salvager, node, depth + 1);
    } else {
        salvager->at++;
    }
    node->end = salvager->at;
}

static Node *add_child(Salvager *salvager, Node *container)
{
    Node *child = ARENA_NEW(salvager->arena, Node, 1);
    child->source = salvager->source;
    node_append(container, child);
    return child;
}

static void read_member(Salvager *salvager, Node *object, int depth)
{
    Node *member = add_child(salvager, object);
    member->key_start = salvager->at;
    member->key = take_token(salvager);
    member->start = salvager->at;
    const bool has_colon = peek(salvager) == ':';
    if (has_colon) {
        salvager->at++;
        member->start = salvager->at;
    }
    member->end = member->start;
    const char c = peek(salvager);
    const bool is_on_its_line = !spacing_spans_lines(salvager->source, member->start, salvager->at);
    const bool has_value = is_one_of(c, "{[") || (starts_token(c) && !is_at_key(salvager));
    if (has_value && (has_colon || is_on_its_line)) {
        read_value(salvager, member, depth);
    } else {
        salvager->value_count++;
    }
}

/* What belongs in the container's parent shows that its own bracket is missing. */
static bool belongs_outside(const Salvager *salvager, const Node *container, char c)
{
    if (!container->parent) {
        return false;
    }
    if (container->type == NODE_LIST) {
        return c == '}' || (starts_token(c) && is_at_key(salvager));
    }
    return c == ']' || (c == '{' && container->parent->type == NODE_LIST);
}

static void read_container(Salvager *salvager, Node *container, int depth)
{
    const bool is_object = container->type == NODE_OBJECT;
    for (char c = peek(salvager); c != '\0'; c = peek(salvager)) {
        if (c == (is_object ? '}' : ']')) {
            salvager->at++;
            return;
        }
        if (belongs_outside(salvager, container, c)) {
            return;
        }
        if (is_object && starts_token(c)) {
            read_member(salvager, container, depth);
        } else if (is_one_of(c, "{[") || starts_token(c)) {
            Node unkept = {.source = salvager->source, .parent = container};
            read_value(salvager, is_object ? &unkept : add_child(salvager, container), depth);
        } else {
            salvager->at++;
        }
    }
}

Node *json_salvage(Arena *arena, const Source *source)
{
    Salvager salvager = {.arena = arena,
                         .source = source,
                         .at = (uint32_t)utf8_mark_size(source->text, source->size)};
    Node *root = ARENA_NEW(arena, Node, 1);
    const bool has_brace = peek(&salvager) == '{';
    *root = (Node){.type = NODE_OBJECT, .source = source, .start = salvager.at};
    if (has_brace) {
        salvager.at++;
        read_container(&salvager, root, 1);
    }
    root->end = salvager.at;
    return root;
}
