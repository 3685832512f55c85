#include "shader/guards.h"

#include "base/text.h"

/* In place of an owner, for a macro that two headers define, or that any undefines. */
static const char contested[] = "contested";

static bool opens_branch(Token directive)
{
    return token_is(directive, "if") || token_is(directive, "ifdef") ||
           token_is(directive, "ifndef");
}

static bool switches_branch(Token directive)
{
    return token_is(directive, "else") || token_is(directive, "elif");
}

/* The token after this one if it is `text`, and otherwise this one. */
static Token skip_optional(Token token, const char *text)
{
    return token_is(token, text) ? token_next(token) : token;
}

/* X, for "ifndef X" or "if !defined(X)"; otherwise zeroed. */
static Token macro_tested_absent(Token directive)
{
    const Token first = token_next(directive);
    if (token_is(directive, "ifndef")) {
        return first;
    }
    const Token second = token_next(first);
    if (token_is(directive, "if") && token_is(first, "!") && token_is(second, "defined")) {
        return skip_optional(token_next(second), "(");
    }
    return (Token){0};
}

/* X, if the text begins by testing that X is absent, and then defines it; otherwise zeroed. */
static Token opening_guard(const char *text)
{
    const Token first = token_first(text);
    if (!token_is(first, "#")) {
        return (Token){0};
    }
    const Token macro = macro_tested_absent(token_next(first));
    if (macro.size == 0) {
        return (Token){0};
    }
    const Token hash = skip_optional(token_next(macro), ")");
    const Token directive = token_next(hash);
    const bool defines_it = token_is(hash, "#") && token_is(directive, "define") &&
                            token_hash(token_next(directive)) == token_hash(macro);
    return defines_it ? macro : (Token){0};
}

void header_read_guard(Header *header)
{
    const Source *source = header->source;
    const char *text = source->text + utf8_mark_size(source->text, source->size);
    const Token guard = opening_guard(text);
    bool first_if_covers_all = true;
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
            if (depth <= 0 && token_next(directive).size > 0) {
                first_if_covers_all = false; /* Something follows it. */
            }
        } else if (switches_branch(directive) && depth <= 1) {
            first_if_covers_all = false; /* It has a second branch. */
        } else if (token_is(directive, "pragma") && token_is(token_next(directive), "once")) {
            header->says_once = true;
        }
        if (header->says_once && guard.size == 0) {
            return; /* There is nothing more to learn. */
        }
    }
    if (first_if_covers_all && depth == 0) {
        header->guard = guard;
    }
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
    const uint64_t key = token_hash(macro);
    const void *earlier = map_get(&guards->macro_owners, key);
    const bool has_rival = earlier && earlier != owner;
    map_put(&guards->macro_owners, key, has_rival ? contested : owner);
}

void guards_follow(Guards *guards, Header *header, Token name)
{
    if (token_is(name, "define")) {
        note_macro(guards, token_next(name), header);
    } else if (token_is(name, "undef")) {
        note_macro(guards, token_next(name), contested);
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
