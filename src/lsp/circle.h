/* The scenes that share a name. It starts with one, and takes in those that include any file in
 * which the name turns up. */
#ifndef LSP_CIRCLE_H
#define LSP_CIRCLE_H

#include "lsp/workspace.h"

typedef struct Circle {
    Usage usage;
    Paths scenes; /* It may grow while it is walked. */
    Map members;  /* Those, by identity. */
    Map searched; /* The files whose users are among them. */
} Circle;

void circle_init(Circle *circle, const Workspace *workspace, const char *scene);
void circle_add_users(Circle *circle, const char *file);
void circle_release(Circle *circle);

#endif
