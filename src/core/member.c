// Finding a plugin that is on, and its blocks.
#include "core/core.h"

koma_member *koma_member_find(const koma_engine *k, const char *name) {
    const koma_list *list = koma_list_find(k, KOMA_LIST_PLUGIN, name);
    koma_member *member = list ? list->value : NULL;
    return member && member->plugin ? member : NULL;
}

const koma_plugin *koma_plugin_find(const koma_engine *k, const char *name) {
    const koma_member *member = koma_member_find(k, name);
    return member && member->on ? member->plugin : NULL;
}

const koma_plugin *koma_plugin_at(const koma_engine *k, size_t index) {
    return index < k->members.count ? k->members.items[index]->plugin : NULL;
}

const char *koma_plugin_current(const koma_engine *k) { return k->current->name; }

// Shortcuts come in pairs, so that two busy plugins with one hash do not keep evicting each other.
static koma_shortcut *shortcut_pair(koma_engine *k, const koma_plugin *plugin) {
    uint32_t hash = (uint32_t)(uintptr_t)plugin * 2654435769u;
    return &k->shortcuts[(hash >> 27) * 2];
}

// By name, because code from before a reload still calls with its old descriptor.
static const koma_member *find_slowly(koma_engine *k, const koma_plugin *plugin, unsigned worlds,
                                      const char *caller) {
    static const koma_member nobody;
    if (!koma_world_check(k, worlds, caller)) return &nobody;
    koma_member *member = koma_member_find(k, plugin->name);
    if (!member || !member->on) {
        koma_misuse(k, "%s called %s, but the %s plugin is off", k->current->name, caller,
                    plugin->name);
        return &nobody;
    }
    koma_shortcut *pair = shortcut_pair(k, plugin);
    pair[1] = pair[0];
    pair[0] = (koma_shortcut){plugin, member};
    return member;
}

static inline const koma_member *find(koma_engine *k, const koma_plugin *plugin, unsigned worlds,
                                      const char *caller) {
    const koma_shortcut *shortcut = shortcut_pair(k, plugin);
    if (shortcut->plugin != plugin) shortcut++;
    if (shortcut->plugin == plugin && k->world & worlds) return shortcut->member;
    return find_slowly(k, plugin, worlds, caller);
}

void *koma_plugin_state(koma_engine *k, const koma_plugin *plugin, unsigned worlds,
                        const char *caller) {
    return find(k, plugin, worlds, caller)->state;
}

void *koma_plugin_data(koma_engine *k, const koma_plugin *plugin, unsigned worlds,
                       const char *caller) {
    void *data = find(k, plugin, worlds, caller)->data;
    k->head.recent_plugin = plugin;
    return k->head.recent_data = data;
}
