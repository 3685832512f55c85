#include "cli/results.h"

#include <string.h>

const char *results_data_url(Arena *arena, const Text *png)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Text url = {0};
    text_add(&url, "data:image/png;base64,");
    for (size_t at = 0; at < png->size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < png->size ? (uint8_t)png->data[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            text_add_bytes(&url, at + i <= png->size ? &digits[bits >> (18 - 6 * i) & 63] : "=", 1);
        }
    }
    return arena_take_text(arena, &url);
}

size_t results_failures(const Results *results)
{
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++) {
        count += results->items[i].failure != NULL;
    }
    return count;
}

void results_write_recap(const Results *results, Text *out)
{
    enum { SHORT_RUN = 10 };
    if (results->count <= SHORT_RUN || !results_failures(results)) {
        return;
    }
    text_add(out, "\nThese failed:\n");
    for (const Result *result = results->items; result < results->items + results->count;
         result++) {
        if (result->failure) {
            text_add(out, "        ");
            text_add_printable(out, result->file, strlen(result->file));
            text_add(out, ": ");
            text_add_printable(out, result->name, strlen(result->name));
            text_add(out, "\n");
        }
    }
}

void results_write_json(const Results *results, Text *out)
{
    text_add(out, "{\"tests\": [");
    for (size_t i = 0; i < results->count; i++) {
        const Result *result = &results->items[i];
        text_add(out, i ? ",\n  {\"file\": " : "\n  {\"file\": ");
        text_add_json(out, result->file);
        text_add(out, ", \"name\": ");
        text_add_json(out, result->name);
        text_format(out, ", \"ok\": %s, \"updated\": %s, \"failure\": ",
                    result->failure ? "false" : "true", result->updated ? "true" : "false");
        text_add_json(out, result->failure);
        text_add(out, "}");
    }
    text_add(out, "\n]}\n");
}

static void add_between(Text *out, const char *before, const char *text, const char *after)
{
    text_add(out, before);
    text_add_markup(out, text);
    text_add(out, after);
}

void results_write_junit(const Results *results, Text *out)
{
    text_format(out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite "
                "name=\"diorama\" tests=\"%zu\" failures=\"%zu\" errors=\"0\">\n",
                results->count, results_failures(results));
    for (const Result *result = results->items; result < results->items + results->count;
         result++) {
        add_between(out, "<testcase classname=\"", result->file, "\"");
        add_between(out, " name=\"", result->name, "\"");
        text_format(out, " time=\"%.3f\">", result->seconds);
        if (result->failure) {
            add_between(out, "<failure message=\"", result->failure, "\">");
            add_between(out, "", result->failure, "</failure>");
        }
        text_add(out, "</testcase>\n");
    }
    text_add(out, "</testsuite>\n</testsuites>\n");
}

void results_write_html(const Results *results, Text *out)
{
    static const char *const captions[] = {"Expected", "Actual", "Difference"};
    text_add(
        out,
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\"><title>Diorama tests</title>\n"
        "<style>body{font:15px "
        "system-ui,sans-serif;background:#14171d;color:#dde;max-width:70em;margin:2em "
        "auto;padding:0 1em}h2{color:#f88;font-size:1.1em}pre{white-space:pre-wrap}"
        "figure{display:inline-block;width:32%;margin:0 1% 1em "
        "0}img,input{width:100%;margin:0;display:block}.wipe{position:relative;max-width:45em}"
        ".wipe img+img{position:absolute;top:0;clip-path:inset(0 0 0 "
        "var(--at,50%))}li{color:#9d9}</style>\n");
    text_format(out, "<h1>%zu passed, %zu failed</h1>\n",
                results->count - results_failures(results), results_failures(results));
    for (const Result *result = results->items; result < results->items + results->count;
         result++) {
        if (!result->failure) {
            continue;
        }
        add_between(out, "<h2>", result->file, ": ");
        add_between(out, "", result->name, "</h2>");
        add_between(out, "<pre>", result->failure, "</pre>\n");
        for (size_t i = 0; i < COUNT_OF(captions); i++) {
            if (result->images[i]) {
                text_format(
                    out, "<figure><img alt=\"%s\" src=\"%s\"><figcaption>%s</figcaption></figure>",
                    captions[i], result->images[i], captions[i]);
            }
        }
        if (result->images[2]) {
            text_format(
                out,
                "<div class=\"wipe\"><img alt=\"Expected\" src=\"%s\"><img alt=\"Actual\" "
                "src=\"%s\"><input type=\"range\" aria-label=\"Wipe from expected to actual\" "
                "oninput=\"this.parentNode.style.setProperty('--at',this.value+'%%')\"></div>\n",
                result->images[0], result->images[1]);
        }
    }
    text_add(out, "<ul>\n");
    for (const Result *result = results->items; result < results->items + results->count;
         result++) {
        if (!result->failure) {
            add_between(out, "<li>", result->file, ": ");
            add_between(out, "", result->name, "</li>\n");
        }
    }
    text_add(out, "</ul></html>\n");
}
