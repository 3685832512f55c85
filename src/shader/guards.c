#include "shader/guards.h"

#include "base/text.h"

static bool opens_branch(Token directive)
{
    return token_is(directive, "if") || token_is(directive, "ifdef") ||
           token_is(directive, "ifndef");
}

static bool switches_branch(Token directive)
{
    return token_is(directive, "else") || token_is(directive, "elif");
}

/* X, if the text begins with #ifndef X or #if !defined(X), and then #define X. */
static Token opening_guard(const char *text)
{
    const Token none = {0};
    const Token hash = token_first(text);
    const Token directive = token_next(hash);
    Token macro = token_next(directive);
    if (token_is(directive, "if") && token_is(macro, "!") &&
        token_is(token_next(macro), "defined")) {
        macro = token_next(token_next(macro));
        macro = token_is(macro, "(") ? token_next(macro) : macro;
    } else if (!token_is(directive, "ifndef")) {
        return none;
    }
    Token next_hash = token_next(macro);
    next_hash = token_is(next_hash, ")") ? token_next(next_hash) : next_hash;
    const Token define = token_next(next_hash);
    const bool defines_it = token_is(hash, "#") && token_is(next_hash, "#") &&
                            token_is(define, "define") &&
                            token_hash(token_next(define)) == token_hash(macro);
    return defines_it ? macro : none;
}

void header_read_guard(Header *header)
{
    const Source *source = header->source;
    const char *text = source->text + utf8_mark_size(source->text, source->size);
    bool covers_all = true;
    int depth = 0;
    for (Token token = token_first(text); token.size; token = token_next(token)) {
        if (!token_is(token, "#")) {
            continue;
        }
        const Token directive = token_next(token);
        if (opens_branch(directive)) {
            depth++;
        } else if (token_is(directive, "endif")) {
            depth--;
            covers_all &= depth > 0 || !token_next(directive).size;
        } else if (switches_branch(directive)) {
            covers_all &= depth > 1;
        } else if (token_is(directive, "pragma")) {
            header->says_once |= token_is(token_next(directive), "once");
        }
    }
    header->guard = covers_all && !depth ? opening_guard(text) : (Token){0};
}

/* Its guard means what it seems to: nothing else defines that macro, and nothing undefines it. */
static bool has_sound_guard(const Guards *guards, const Header *header)
{
    if (!header->guard.size) {
        return false;
    }
    const void *owner = map_get(&guards->macro_owners, token_hash(header->guard));
    return !owner || owner == header;
}

bool guards_can_skip(const Guards *guards, const Header *header)
{
    const bool is_certainly_in = header->included_in && !header->included_in->is_closed;
    return is_certainly_in && (header->says_once || has_sound_guard(guards, header));
}

void guards_enter(Guards *guards, Header *header)
{
    header->included_in = guards->current ? guards->current : &guards->outermost;
    header->depth = 0;
    /* A guard is no branch: what lies inside it has been included once its header has. */
    header->guard_depth = has_sound_guard(guards, header) ? 1 : 0;
}

static void open_branch(Guards *guards)
{
    Branch *branch = ARENA_NEW(&guards->arena, Branch, 1);
    branch->outer = guards->current;
    guards->current = branch;
}

static void close_branch(Guards *guards)
{
    if (guards->current) {
        guards->current->is_closed = true;
        guards->current = guards->current->outer;
    }
}

static void note_macro(Guards *guards, Token macro, const void *owner)
{
    const void *earlier = map_get(&guards->macro_owners, token_hash(macro));
    map_put(&guards->macro_owners, token_hash(macro), earlier && earlier != owner ? guards : owner);
}

void guards_follow(Guards *guards, Header *header, Token name)
{
    if (token_is(name, "define")) {
        note_macro(guards, token_next(name), header);
    } else if (token_is(name, "undef")) {
        note_macro(guards, token_next(name), guards);
    } else if (switches_branch(name)) {
        close_branch(guards);
        open_branch(guards);
    } else if (opens_branch(name)) {
        header->depth++;
        if (header->depth > header->guard_depth) {
            open_branch(guards);
        }
    } else if (token_is(name, "endif")) {
        if (header->depth > header->guard_depth) {
            close_branch(guards);
        }
        header->depth--;
    }
}

void guards_release(Guards *guards)
{
    map_release(&guards->macro_owners);
    arena_release(&guards->arena);
}
