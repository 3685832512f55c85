/* Turns the children that one container gains and loses into splices, with the commas, line breaks
 * and comments that go with them. Private to splice.c. */
#ifndef SYNTAX_SPLICE_CHILDREN_H
#define SYNTAX_SPLICE_CHILDREN_H

#include "syntax/splice.h"
#include "syntax/style.h"

typedef struct NewChild {
    const char *key; /* Null in a list. */
    const char *json;
    bool goes_last, is_override;
    const Node *previous; /* If it does not go last, the child that it follows; null for none. */
} NewChild;

typedef ARRAY(NewChild) NewChildren;

/* One container that gains or loses children. Those that it loses are in the set of removed. */
typedef struct ContainerEdit {
    const Node *container;
    NewChildren added;
} ContainerEdit;

void splice_children(Splices *splices, const ContainerEdit *edit);

/* What splice.c has learnt of a file's layout: for a container's children, and at an offset in it.
 */
Style splices_style_at(Splices *splices, const Node *container);
Spot splices_spot_at(Splices *splices, const Style *style, const Node *container, uint32_t offset);

#endif
