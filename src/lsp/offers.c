#include "lsp/offers.h"

#include "syntax/spacing.h"

bool offers_see_opening_quote(const Offers *offers)
{
    const Span token = offers->caret.token;
    return token.to > token.from && offers->locator.source->text[token.from] == '"';
}

bool offers_see_closing_quote(const Offers *offers)
{
    const Span token = offers->caret.token;
    return offers_see_opening_quote(offers) && token.to > token.from + 1 &&
           offers->locator.source->text[token.to - 1] == '"';
}

/* Of what the token says. */
static uint32_t content_start(const Offers *offers)
{
    return offers->caret.token.from + (offers_see_opening_quote(offers) ? 1 : 0);
}

void offers_init(Offers *offers, const Query *query, JsonWriter *json)
{
    const Source *source = query->reading->source;
    *offers = (Offers){.query = query,
                       .json = json,
                       .caret = caret_at(query->reading->root, query->offset),
                       .locator.source = source};
    const uint32_t start = content_start(offers);
    const uint32_t end = MAX(query->offset, start);
    offers->typed = arena_copy(query->arena, source->text + start, end - start);
}

void offers_release(Offers *offers)
{
    map_release(&offers->taken);
}

void offers_rule_out(Offers *offers, const char *text)
{
    map_put(&offers->taken, hash_string(0, text), offers);
}

/* Where the steps after the one at the cursor begin; 0 if there are none. */
static uint32_t find_rest(const Offers *offers)
{
    const char *text = offers->locator.source->text;
    for (uint32_t at = offers->query->offset; offers->separators && at < offers->caret.token.to;
         at++) {
        if (strchr(offers->separators, text[at])) {
            return at;
        }
    }
    return 0;
}

/* What an offer's text needs after it, to be whole. */
static const char *ending_of(const Offers *offers, const Offer *offer)
{
    const Source *source = offers->locator.source;
    if (offer->is_bare || offer->goes_on || find_rest(offers) > 0) {
        return "";
    }
    const bool has_colon =
        source->text[spacing_after_spaces(source, offers->caret.token.to)] == ':';
    if (offers->caret.is_on_key && !has_colon) {
        return "\": ";
    }
    /* One that is there is left alone, since some editors replace nothing after the cursor. */
    return offers_see_closing_quote(offers) ? "" : "\"";
}

static uint32_t replaced_end(const Offers *offers, const Offer *offer)
{
    const uint32_t rest = find_rest(offers);
    if (rest > 0) {
        return rest + (offer->kind == OFFER_FOLDER ? 1 : 0); /* A folder brings its own slash. */
    }
    const bool keeps_quote =
        offers_see_closing_quote(offers) && ending_of(offers, offer)[0] == '\0';
    return offers->caret.token.to - (keeps_quote ? 1 : 0);
}

/* An opening quote stays, so that an editor filters by what follows it. */
void offers_add(Offers *offers, Offer offer)
{
    const bool is_quoted = offers_see_opening_quote(offers);
    if (!offer.text || (offer.is_bare && is_quoted) ||
        map_get(&offers->taken, hash_string(0, offer.text))) {
        return;
    }
    offers_rule_out(offers, offer.text);
    Arena *arena = offers->query->arena;
    const char *text = arena_format(arena, "%s%s%s", is_quoted || offer.is_bare ? "" : "\"",
                                    string_escape(arena, offer.text), ending_of(offers, &offer));
    const Span span = {
        .from = content_start(offers) + (uint32_t)offers->kept_size - (offer.replaces_dot ? 1 : 0),
        .to = replaced_end(offers, &offer),
    };
    JsonWriter *json = offers->json;
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "label", offer.text);
    json_write_integer(json, "kind", offer.kind);
    if (offer.replaces_dot) {
        json_write_string(json, "filterText",
                          arena_format(arena, ".%s", offer.text + strlen("[\"")));
    }
    if (offer.detail) {
        json_write_string(json, "detail", offer.detail);
    }
    if (offer.help) {
        json_write_string(json, "documentation", offer.help);
    }
    write_text_edit(json, "textEdit", &offers->locator, span, text);
    json_end_object(json);
}
