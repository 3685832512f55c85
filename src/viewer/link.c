#include "viewer/link.h"

#include <stdlib.h>

struct Link {
    LinkDesc desc;
    Mutex *mutex; /* Guards the rest. */
    const Buffers *buffers;
    char *scene, *cursor_file, *cursor_path;
    bool closes;
    void (*wake)(void);
};

Link *link_create(const LinkDesc *desc)
{
    Link *link = NEW(Link, 1);
    *link = (Link){.desc = *desc, .mutex = mutex_create()};
    return link;
}

void link_destroy(Link *link)
{
    if (link) {
        shared_release(link->buffers);
        free(link->scene);
        free(link->cursor_file);
        free(link->cursor_path);
        mutex_destroy(link->mutex);
        free(link);
    }
}

void link_set_buffers(Link *link, const Buffers *buffers)
{
    shared_retain(buffers);
    mutex_lock(link->mutex);
    shared_release(link->buffers);
    link->buffers = buffers;
    mutex_unlock(link->mutex);
}

static void keep_if_given(char **kept, const char *text)
{
    if (text) {
        free(*kept);
        *kept = memory_copy_string(text);
    }
}

void link_tell(Link *link, const LinkNews *news)
{
    mutex_lock(link->mutex);
    keep_if_given(&link->scene, news->scene);
    keep_if_given(&link->cursor_file, news->cursor_file);
    keep_if_given(&link->cursor_path, news->cursor_path);
    link->closes = link->closes || news->closes;
    if (link->wake) {
        link->wake();
    }
    mutex_unlock(link->mutex);
}

const Buffers *link_buffers(Link *link)
{
    if (!link) {
        return NULL;
    }
    mutex_lock(link->mutex);
    const Buffers *buffers = shared_retain(link->buffers);
    mutex_unlock(link->mutex);
    return buffers;
}

static const char *take_text(char **kept, Arena *arena)
{
    const char *text = arena_copy_optional(arena, *kept);
    free(*kept);
    *kept = NULL;
    return text;
}

LinkNews link_take_news(Link *link, Arena *arena)
{
    mutex_lock(link->mutex);
    const LinkNews news = {.scene = take_text(&link->scene, arena),
                           .cursor_file = take_text(&link->cursor_file, arena),
                           .cursor_path = take_text(&link->cursor_path, arena),
                           .closes = link->closes};
    mutex_unlock(link->mutex);
    return news;
}

const char *link_take_scene(Link *link, Arena *arena)
{
    mutex_lock(link->mutex);
    const char *scene = link->closes ? NULL : take_text(&link->scene, arena);
    mutex_unlock(link->mutex);
    return scene;
}

void link_set_wake(Link *link, void (*wake)(void))
{
    mutex_lock(link->mutex);
    link->wake = wake;
    mutex_unlock(link->mutex);
}

void link_reveal(const Link *link, const Source *source, uint32_t offset)
{
    link->desc.reveal(link->desc.context, source, offset);
}

WriteResult link_write(const Link *link, const Drafts *drafts, Error *error)
{
    return link->desc.write(link->desc.context, drafts, error);
}
