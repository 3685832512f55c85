/* The list of completions for one caret. completion.c and completion_names.c choose what is in it.
 */
#ifndef LSP_OFFERS_H
#define LSP_OFFERS_H

#include "lsp/answers.h"

/* The protocol's, which choose an editor's icons. */
typedef enum OfferKind {
    OFFER_VARIABLE = 6,
    OFFER_KEY = 10,
    OFFER_WORD = 12,
    OFFER_FILE = 17,
    OFFER_NAME = 18,
    OFFER_FOLDER = 19,
} OfferKind;

typedef struct Offer {
    const char *text; /* What the key or the string would say. Null is no offer. */
    OfferKind kind;
    const char *detail, *help; /* Each may be null. */
    bool is_bare;              /* It takes no quotes. */
    bool replaces_dot;         /* It is a step of a PATH in brackets, which has none before it. */
    bool goes_on;              /* More has to be typed before the closing quote. */
} Offer;

typedef struct Offers {
    const Query *query;
    JsonWriter *json;
    Caret caret;
    const char *typed;      /* The token up to the cursor, without its quote. */
    size_t kept_size;       /* So much of that stays, and each offer follows it. */
    const char *separators; /* From the next of these on, the token stays too. Or null. */
    Locator locator;
    Map taken; /* The set of texts that have been offered, or are not to be. */
} Offers;

void offers_init(Offers *offers, const Query *query, JsonWriter *json);
void offers_release(Offers *offers);
bool offers_see_opening_quote(const Offers *offers); /* On the caret's token. */
bool offers_see_closing_quote(const Offers *offers);
void offers_rule_out(Offers *offers, const char *text);
void offers_add(Offers *offers, Offer offer);

/* These are in completion_names.c. The first is for a key of an object of the user's names, and the
 * second for a string that names something. */
void offer_names_as_keys(Offers *offers, Role container_role);
void offer_names_as_values(Offers *offers, const Field *field);

#endif
