#include "syntax/words.h"

#include "base/map.h"
#include "base/text.h"

#define FNV_PRIME 0x100000001b3U

static const char *skip_separators(const char *word)
{
    while (*word == '_' || *word == '-' || *word == ' ') {
        word++;
    }
    return word;
}

bool words_match(const char *a, const char *b)
{
    for (;; a++, b++) {
        a = skip_separators(a);
        b = skip_separators(b);
        if (*a == '\0') {
            return *b == '\0';
        }
        if (*a != *b && ascii_lower(*a) != ascii_lower(*b)) {
            return false;
        }
    }
}

bool words_find(const char *const *words, const char *word, uint32_t *index)
{
    for (uint32_t i = 0; words[i]; i++) {
        const bool has_its_sign = words[i][0] != '-' || word[0] == '-'; /* As in "-z". */
        if (has_its_sign && words_match(word, words[i])) {
            *index = i;
            return true;
        }
    }
    return false;
}

/* FNV-1a takes a letter at a time. Its low bits are poor, and a Map uses those, so it is mixed. */
uint64_t word_hash(uint64_t seed, const char *word)
{
    uint64_t hash = seed;
    for (const char *c = skip_separators(word); *c; c = skip_separators(c + 1)) {
        hash = (hash ^ (unsigned char)ascii_lower(*c)) * FNV_PRIME;
    }
    return HASH_VALUE(0, hash);
}
