/* Completion of the format's own keys and words, of named values, and of files. */
#include "lsp/offers.h"
#include "scene/values.h"
#include "syntax/json.h"
#include "viewer/files.h"

/* The bit of the kind of thing that an object says it is; all bits if it does not say. */
static uint32_t variant_bits(const Table *table, const Node *object)
{
    for (size_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        const bool chooses = field->words == light_words || field->words == shape_words ||
                             field->words == shading_words;
        const Node *word = chooses ? node_member(object, field->key) : NULL;
        uint32_t index = 0;
        if (node_is(word, NODE_STRING) && words_find(field->words, word->string, &index)) {
            return 1U << index;
        }
    }
    return UINT32_MAX;
}

/* `object` is in the scene, and may be null. */
static void offer_fields(Offers *offers, const Table *table, const Node *object)
{
    const uint32_t variants = variant_bits(table, object);
    for (size_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        if (field_suits_variants(field, variants)) {
            Text shape = {0};
            field_add_shape(&shape, field);
            offers_add(offers, (Offer){.text = field->key,
                                       .kind = OFFER_KEY,
                                       .detail = arena_take_text(offers->query->arena, &shape),
                                       .help = field->help});
        }
    }
}

/* What the steps before the last dot lead to; or null. Those are then kept. */
static const Node *follow_typed_steps(Offers *offers)
{
    Reading *reading = offers->query->reading;
    Arena *arena = offers->query->arena;
    const char *dot = strrchr(offers->typed, '.');
    if (!reading->has_scene || !dot) {
        return reading->has_scene ? reading->scene.document.root : NULL;
    }
    const int size = (int)(dot - offers->typed);
    offers->kept_size = (size_t)size + 1;
    const Node *steps = json_try(arena, "", arena_format(arena, "\"%.*s\"", size, offers->typed));
    return steps ? lookup_path(&reading->lookup, steps->string) : NULL;
}

static void offer_named_step(Offers *offers, const Node *child)
{
    Text step = {0};
    path_add_name(&step, node_name(child));
    const char *text = arena_take_text(offers->query->arena, &step);
    offers_add(offers, (Offer){.text = text,
                               .kind = OFFER_NAME,
                               .replaces_dot = text[0] == '[',
                               .goes_on = child->type == NODE_OBJECT});
}

/* The next step of a PATH, as in a test's "set". */
static void offer_steps(Offers *offers)
{
    const Reading *reading = offers->query->reading;
    const Node *node = follow_typed_steps(offers);
    offers->separators = ".[";
    const Table *table = node ? role_table(reading_role(reading, node)) : NULL;
    for (size_t i = 0; table && i < table->count; i++) {
        const Field *field = &table->fields[i];
        const bool is_outer =
            field->type == FIELD_OBJECT || field->type == FIELD_LIST || field->type == FIELD_MAP;
        offers_add(offers, (Offer){.text = field->key,
                                   .kind = OFFER_KEY,
                                   .help = field->help,
                                   .goes_on = is_outer});
    }
    for (const Node *child = table ? NULL : node_first(node); child; child = child->next) {
        if (node_name(child)) {
            offer_named_step(offers, child);
        }
    }
}

static void offer_keys(Offers *offers)
{
    Reading *reading = offers->query->reading;
    const Node *object = offers->caret.container;
    const Role role = reading_role(reading, object);
    if (role_holds_assignments(role)) {
        offer_steps(offers);
        return;
    }
    const Table *table = role_table(role);
    for (const Node *member = object->first; member; member = member->next) {
        const Field *field = table ? table_find(table, member->key) : NULL;
        if (member != offers->caret.child) {
            offers_rule_out(offers, field ? field->key : member->key);
        }
    }
    if (table) {
        const Node *merged = reading_merged(reading, object);
        offer_fields(offers, table, merged ? merged : object);
    } else if (role_holds_names(role)) {
        offer_names_as_keys(offers, role);
    }
}

static void offer_files(Offers *offers, FileUse use)
{
    Arena *arena = offers->query->arena;
    const Source *source = offers->query->reading->source;
    const char *folder = path_folder(arena, offers->typed);
    offers->kept_size = strlen(folder);
    offers->separators = "/";
    FolderListing listing = {0};
    folder_list(&listing, path_join(arena, source->folder, folder), use);
    for (size_t i = 0; i < listing.entries.count && !listing.is_unreadable; i++) {
        const FolderEntry *entry = &listing.entries.items[i];
        if (entry->is_folder) {
            offers_add(offers, (Offer){.text = arena_format(arena, "%s/", entry->name),
                                       .kind = OFFER_FOLDER,
                                       .goes_on = true});
        } else if (!paths_match(entry->path, source->name)) {
            offers_add(offers, (Offer){.text = entry->name, .kind = OFFER_FILE});
        }
    }
    folder_listing_release(&listing);
}

static void offer_named_values(Offers *offers)
{
    const Query *query = offers->query;
    for (const Node *value = node_first(query->reading->scene.file.values); value;
         value = value->next) {
        Text summary = {0};
        node_add_summary(&summary, value);
        offers_add(offers, (Offer){.text = arena_format(query->arena, "$%s", value->key),
                                   .kind = OFFER_VARIABLE,
                                   .detail = arena_take_text(query->arena, &summary)});
    }
}

static void offer_words(Offers *offers, const Field *field)
{
    const char *const *words = field->forms & CUSTOM_SHAPE_WORD ? shape_words : field->words;
    for (size_t i = 0; words && words[i]; i++) {
        offers_add(offers, (Offer){.text = words[i], .kind = OFFER_WORD});
    }
    if (field->type == FIELD_BOOL || field->type == FIELD_SWITCH || field->forms & CUSTOM_BOOL) {
        offers_add(offers, (Offer){.text = "true", .kind = OFFER_WORD, .is_bare = true});
        offers_add(offers, (Offer){.text = "false", .kind = OFFER_WORD, .is_bare = true});
    }
}

static void offer_values(Offers *offers)
{
    const Caret *caret = &offers->caret;
    const Role role = role_of_child(reading_role(offers->query->reading, caret->container),
                                    caret->child ? caret->child->key : NULL);
    const Field *field = role.field;
    const bool takes_file = field && (field->type == FIELD_FILE || field->holds == HOLDS_PATHS ||
                                      (field->holds == HOLDS_PARAMS && role.is_element));
    const bool is_include = field && field->files == FILES_SCENES;
    if (!is_include && (offers->typed[0] == '\0' || offers->typed[0] == '$')) {
        offer_named_values(offers);
    }
    if (!field || offers->typed[0] == '$') {
        return;
    }
    if (!role.is_element) {
        offer_names_as_values(offers, field);
        offer_words(offers, field);
    }
    if (takes_file && (role.is_element || !is_include)) {
        offer_files(offers, field->files);
    }
}

/* It is not in a comment or a number, nor beside a whole string or container. */
static bool is_place_to_type(const Offers *offers)
{
    const Caret *caret = &offers->caret;
    const uint32_t offset = offers->query->offset;
    const Span token = caret->token;
    if (caret->is_in_comment || offset <= offers->query->reading->root->start) {
        return false;
    }
    if (offers_see_opening_quote(offers)) {
        return offset > token.from && (offset < token.to || !offers_see_closing_quote(offers));
    }
    const bool is_taken = !caret->is_on_key &&
                          (node_is_container(caret->child) || node_is(caret->child, NODE_NUMBER));
    return !is_taken && offset >= token.from;
}

bool answer_completion(const Query *query, JsonWriter *json, Error *error)
{
    (void)error;
    Offers offers;
    offers_init(&offers, query, json);
    json_begin_list(json, "result", JSON_INLINE);
    if (is_place_to_type(&offers)) {
        if (offers.caret.is_on_key) {
            offer_keys(&offers);
        } else {
            offer_values(&offers);
        }
    }
    json_end_list(json);
    offers_release(&offers);
    return true;
}
