// Plugin order: of the plugins whose needs are placed, the lowest priority and name goes next.
#include "core/core.h"

#include <stdlib.h>
#include <string.h>

static int preference(const koma_member *a, const koma_member *b) {
    int first = a->plugin->priority, second = b->plugin->priority;
    if (first != second) return first < second ? -1 : 1;
    return strcmp(a->name, b->name);
}

// By rank; those that have none yet, by preference.
static int member_order(const void *left, const void *right) {
    const koma_member *a = *(koma_member *const *)left, *b = *(koma_member *const *)right;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    return preference(a, b);
}

static koma_member *unplaced_need(const koma_engine *k, koma_member *member) {
    const char *const *needs = member->plugin->needs;
    for (; needs && needs[member->needs_met]; member->needs_met++) {
        const char *name = needs[member->needs_met];
        koma_member *need = koma_member_find(k, name + (*name == '?'));
        if (need && !need->rank) return need;
    }
    return NULL;
}

// Waiters come off their list most recent first, so each usually goes straight to the front.
static void requeue(koma_member **queue, koma_member *waiters) {
    while (waiters) {
        koma_member *waiter = waiters, **place = queue;
        waiters = waiter->next;
        while (*place && preference(*place, waiter) < 0) place = &(*place)->next;
        waiter->next = *place;
        *place = waiter;
    }
}

static bool refuse_cycle(koma_engine *k, const koma_member *stuck) {
    for (size_t i = 0; i < k->members.count; i++) stuck = stuck->blocker; // now on the cycle itself
    koma_error path;
    koma_error_set(&path, "%s", stuck->name);
    const koma_member *member = stuck;
    do {
        member = member->blocker;
        koma_error_set(&path, "%s needs %s", path.message, member->name);
    } while (member != stuck);
    return koma_refuse(k, "plugins need each other in a cycle: %s", path.message);
}

bool koma_plugins_order(koma_engine *k) {
    koma_member **members = k->members.items, *queue = NULL;
    size_t count = k->members.count;
    if (!count) return true;
    for (size_t i = 0; i < count; i++) {
        members[i]->rank = 0;
        members[i]->needs_met = 0;
        members[i]->waiters = NULL;
    }
    qsort(members, count, sizeof *members, member_order);
    for (size_t i = count; i--;) {
        members[i]->next = queue;
        queue = members[i];
    }

    for (uint32_t placed = 0; queue;) {
        koma_member *member = queue;
        queue = member->next;
        member->blocker = unplaced_need(k, member);
        if (member->blocker) {
            member->next = member->blocker->waiters;
            member->blocker->waiters = member;
        } else {
            member->rank = ++placed;
            requeue(&queue, member->waiters);
        }
    }
    qsort(members, count, sizeof *members, member_order);
    koma_registry_sweep(k, NULL);
    return members[0]->rank || refuse_cycle(k, members[0]);
}
