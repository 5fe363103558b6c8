// Topics: one hash table that finds the tasks which wait for a signal or a task, or have an owner.
#include "scheduler.h"

#include <string.h>

static uint32_t hash(uint32_t key, koma_id subject) {
    uint32_t mixed = (key + subject.index + subject.generation * 0x85EBCA6Bu) * 0x9E3779B1u;
    return mixed ^ mixed >> 16;
}

static void put(task_link **place, task_link *link) {
    link->next = *place;
    link->back = place;
    if (link->next) link->next->back = &link->next;
    *place = link;
}

// The table is only as large as it needs to be, because snapshots copy it. Links keep their order.
static void double_buckets(koma_task *t) {
    uint32_t count = t->is.buckets;
    for (uint32_t i = 0; i < count; i++) {
        task_link *link = t->buckets[i], **ends[] = {&t->buckets[i], &t->buckets[i + count]};
        *ends[0] = *ends[1] = NULL;
        for (task_link *next; link; link = next) {
            next = link->next;
            bool high = hash(link->key, link->subject) & count;
            put(ends[high], link);
            ends[high] = &link->next;
        }
    }
    t->is.buckets *= 2;
}

static task_link **bucket_of(const koma_task *t, uint32_t key, koma_id subject) {
    return &t->buckets[hash(key, subject) & (t->is.buckets - 1)];
}

void koma_topic_file(koma_task *t, task_link *link) {
    if (++t->is.links > t->is.buckets && t->is.buckets * 2 <= t->limit) double_buckets(t);
    put(bucket_of(t, link->key, link->subject), link);
}

void koma_topic_unfile(koma_task *t, task_link *link) {
    if (!link->back) return;
    *link->back = link->next;
    if (link->next) link->next->back = link->back;
    link->back = NULL;
    t->is.links--;
}

// The first link from `link` on that is filed under this topic.
static task_link *find(task_link *link, link_kind kind, uint32_t key, koma_id subject) {
    while (link &&
           (link->key != key || link->kind != kind || !koma_id_equal(link->subject, subject)))
        link = link->next;
    return link;
}

static task_link *first(const koma_task *t, link_kind kind, uint32_t key, koma_id subject) {
    return t->is.links ? find(*bucket_of(t, key, subject), kind, key, subject) : NULL;
}

static void hand_over(koma_task *t, const koma_awaited *item, const task_signal *signal) {
    if (item->payload_size == signal->size) {
        memcpy(item->payload, &signal->payload, signal->size);
        return;
    }
    memset(item->payload, 0, item->payload_size);
    koma_misuse(t->k, "the signal %s carries %u bytes, but a task waits for %u", item->signal.name,
                (unsigned)signal->size, (unsigned)item->payload_size);
}

static size_t announce(koma_task *t, link_kind kind, const task_signal *signal,
                       koma_outcome outcome) {
    size_t count = 0;
    task_link *link = first(t, kind, signal->key, signal->subject);
    for (; link; link = find(link->next, kind, signal->key, signal->subject), count++) {
        koma_topic_unfile(t, link);
        link->ended = true;
        link->outcome = (uint8_t)outcome;
        if (kind == LINK_SIGNAL && link->item->payload) hand_over(t, link->item, signal);
        koma_tasks_wake(t, link->slot);
    }
    return count;
}

void koma_topic_task_ended(koma_task *t, koma_id task, koma_outcome outcome) {
    announce(t, LINK_TASK, &(task_signal){.subject = task}, outcome);
}

bool koma_topic_deliver(koma_task *t) {
    if (t->is.next_signal == t->signals.count) {
        t->signals.count = t->is.next_signal = 0;
        return false;
    }
    announce(t, LINK_SIGNAL, &t->signals.items[t->is.next_signal++], KOMA_DONE);
    return true;
}

static bool pack(koma_engine *k, task_signal *signal, koma_topic topic, const void *payload,
                 size_t size) {
    if (!topic.name || size > KOMA_PAYLOAD_MAX) {
        koma_misuse(k, "a signal needs a name, and carries up to %d bytes", KOMA_PAYLOAD_MAX);
        return false;
    }
    *signal = (task_signal){topic.subject, koma_name_key(topic.name), .size = (uint32_t)size};
    if (size) memcpy(&signal->payload, payload, size);
    return true;
}

bool koma_signal(koma_engine *k, koma_topic signal, const void *payload, size_t size) {
    koma_task *t = koma_tasks_enter(k, __func__);
    task_signal packed;
    if (!t || !pack(k, &packed, signal, payload, size)) return false;
    task_signal *queued = koma_array_push(koma_engine_allocator(k), &t->signals);
    if (queued) *queued = packed;
    return queued || koma_refuse(k, "out of memory");
}

size_t koma_signal_now(koma_engine *k, koma_topic signal, const void *payload, size_t size) {
    koma_task *t = koma_tasks_enter(k, __func__);
    task_signal packed;
    if (!t || !t->is.links || !pack(k, &packed, signal, payload, size)) return 0;
    return announce(t, LINK_SIGNAL, &packed, KOMA_DONE);
}

void koma_owner_end(koma_engine *k, koma_topic owner) {
    koma_task *t = koma_tasks_enter(k, __func__);
    if (!t || !t->is.links || !owner.name) return;
    uint32_t key = koma_name_key(owner.name);
    for (const task_link *link; (link = first(t, LINK_OWNER, key, owner.subject));)
        koma_tasks_end(t, link->slot, KOMA_CANCELLED);
}
