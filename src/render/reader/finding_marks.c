/* Which findings a reader only gets counted. */
#include "base/map.h"
#include "render/reader/findings.h"
#include "render/reader/labels.h"

static struct str finding_key(struct buf *key, const struct wheel_report *wheel,
                              const struct finding *finding)
{
    const struct str parts[] = {wheel_project(wheel), wheel->old.version, wheel->new.version,
                                finding->group,       finding->subject,   finding->message};
    key->len = 0;
    buf_printf(key, "%d %d", finding->id, finding->accepted);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        buf_printf(key, " %zu:", parts[i].len);
        buf_add(key, parts[i]);
    }
    return buf_str(key);
}

void findings_mark_repeated(struct wheel_report *wheels, size_t count)
{
    struct map first_wheels = {0};
    struct arena arena = {0};
    struct buf key = {0};
    for (size_t i = 0; count > 1 && i < count; i++) {
        for (size_t j = 0; j < wheels[i].findings.len; j++) {
            struct finding *finding = &wheels[i].findings.items[j];
            struct str text = arena_str(&arena, finding_key(&key, &wheels[i], finding));
            finding->shown_earlier |= *map_put(&first_wheels, text, i) != i;
        }
    }
    map_release(&first_wheels);
    arena_release(&arena);
    buf_release(&key);
}

void findings_mark_filtered(struct wheel_report *wheel)
{
    struct map wanted = {0};
    for (size_t i = 0; i < wheel->member_count; i++)
        if (!wheel->members[i].filtered)
            map_put(&wanted, member_change_path(&wheel->members[i]), i);
    /* Why a wheel cannot be read is about all its members. */
    for (size_t i = 0; i < wheel->findings.len && wheel->status != WHEEL_UNREADABLE; i++)
        wheel->findings.items[i].filtered = !map_get(&wanted, wheel->findings.items[i].member);
    map_release(&wanted);
}
