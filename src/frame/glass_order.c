/* Puts glass after what is behind it or inside it, and before what is in front of it.
 *
 * Centres cannot tell that: a ball on the far end of a glass table is farther than the table's
 * centre. So of two things that overlap in the picture, the smaller one's centre is placed against
 * the larger one's box. */
#include "frame/framing.h"

#include <stdlib.h>

/* Every pair is looked at, so a longer list keeps the order of its centres. */
enum { MOST_COMPARED = 1024 };

#define ABOUT_AS_LARGE 0.99F /* Above this ratio of sizes, neither counts as the smaller. */

/* A mesh's bounds, as its instance turns and stretches them. */
typedef struct Body {
    Sortable item;
    Vec3 center; /* Relative to the eye. */
    Vec3 axes[3], half_size;
    Box in_picture;
    bool is_glass, is_visited;
} Body;

typedef struct Ordering {
    const View *view;
    Body *bodies;
    size_t count;
    Sortable *next; /* Where the result goes on. */
} Ordering;

static Body make_body(const Framing *framing, const Sortable *item)
{
    const View *view = &framing->camera->view;
    const Batch *batch = &framing->stage->batches.items[item->instance.batch];
    Mat4 transform;
    const Box bounds = sortable_box(framing, item, &transform);
    Body body = {
        .item = *item,
        .center = glms_vec3_sub(transform_point(transform, box_sphere(bounds).center), view->eye),
        .in_picture = view_project_box(view, bounds, transform),
        .is_glass = material_is_glass(batch->material)};
    for (int i = 0; i < 3; i++) {
        const Vec3 axis = glms_vec3(transform.col[i]);
        body.axes[i] = vec3_direction(axis);
        body.half_size.raw[i] = glms_vec3_norm(axis) * (bounds.high.raw[i] - bounds.low.raw[i]) / 2;
    }
    return body;
}

/* By the face that the point is farthest beyond: whether the eye is beyond that too. */
static bool is_in_front_of(const View *view, Vec3 point, const Body *box)
{
    float most_clearance = 0;
    bool is_in_front = false;
    for (int i = 0; i < 3; i++) {
        const float offset = glms_vec3_dot(glms_vec3_sub(point, box->center), box->axes[i]);
        const float clearance = fabsf(offset) - box->half_size.raw[i];
        if (clearance > most_clearance) {
            const Vec3 outward = glms_vec3_scale(box->axes[i], offset < 0 ? -1.0F : 1.0F);
            most_clearance = clearance;
            is_in_front = view->orthographic
                              ? glms_vec3_dot(view->forward, outward) < 0
                              : -glms_vec3_dot(box->center, outward) > box->half_size.raw[i];
        }
    }
    return is_in_front;
}

static bool overlap(Box a, Box b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static bool must_precede(const Ordering *ordering, size_t first, size_t second)
{
    const Body *a = &ordering->bodies[first];
    const Body *b = &ordering->bodies[second];
    if (!overlap(a->in_picture, b->in_picture)) {
        return false;
    }
    const float size_a = glms_vec3_norm(a->half_size);
    const float size_b = glms_vec3_norm(b->half_size);
    const bool are_about_as_large = MIN(size_a, size_b) > ABOUT_AS_LARGE * MAX(size_a, size_b);
    if (are_about_as_large || (!a->is_glass && !b->is_glass)) {
        return first < second;
    }
    return size_a < size_b ? !is_in_front_of(ordering->view, a->center, b)
                           : is_in_front_of(ordering->view, b->center, a);
}

/* Adds all that must precede it, and then itself. A cycle is cut where it is met. */
static void visit(Ordering *ordering, size_t index)
{
    ordering->bodies[index].is_visited = true;
    for (size_t other = 0; other < ordering->count; other++) {
        if (!ordering->bodies[other].is_visited && must_precede(ordering, other, index)) {
            visit(ordering, other);
        }
    }
    *ordering->next = ordering->bodies[index].item;
    ordering->next++;
}

void glass_mend_order(const Framing *framing, const Sortables *list)
{
    if (list->count > MOST_COMPARED) {
        return;
    }
    Ordering ordering = {.view = &framing->camera->view,
                         .bodies = NEW(Body, list->count),
                         .count = list->count,
                         .next = list->items};
    for (size_t i = 0; i < list->count; i++) {
        ordering.bodies[i] = make_body(framing, &list->items[i]);
    }
    for (size_t i = 0; i < list->count; i++) {
        if (!ordering.bodies[i].is_visited) {
            visit(&ordering, i);
        }
    }
    free(ordering.bodies);
}
