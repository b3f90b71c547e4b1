#include "archive/member.h"

int member_order(const struct member *a, const struct member *b)
{
    return a->in_dist_info != b->in_dist_info ? COMPARE(a->in_dist_info, b->in_dist_info)
                                              : str_cmp(a->path, b->path);
}

uint64_t member_size_bound(const struct member *member)
{
    uint64_t possible = member->method == METHOD_STORED ? member->packed.len
                        : member->method == METHOD_DEFLATE
                            ? (uint64_t)member->packed.len * DEFLATE_MAX_RATIO
                            : UINT64_MAX;
    return member->size < possible ? member->size : possible;
}

bool member_unversioned_path(const struct member *member, struct str *project, struct buf *rest)
{
    if (!member->in_dist_info && !member_in_data_folder(member))
        return false;
    struct str top, below, version;
    str_cut(member->path, '/', &top, &below);
    str_eat_end(&top, member->in_dist_info ? STR(".dist-info") : STR(".data"));
    str_cut(top, '-', project, &version);
    buf_puts(rest, member->in_dist_info ? ".dist-info/" : ".data/");
    buf_add(rest, below);
    return true;
}

bool member_stored_alike(const struct member *a, const struct member *b)
{
    return a && b && a->method == b->method && a->size == b->size && a->crc == b->crc &&
           a->obstacle == b->obstacle && a->packed.ptr && b->packed.ptr &&
           str_eq(a->packed, b->packed);
}
