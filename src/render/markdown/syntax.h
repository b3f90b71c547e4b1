/*
 * Text as text in Markdown. What comes from a wheel goes into code spans and fences, the only
 * places where a forge makes no links, mentions or emoji of it.
 */
#ifndef WHL_RENDER_MARKDOWN_SYNTAX_H
#define WHL_RENDER_MARKDOWN_SYNTAX_H

#include "render/reader/table.h"

/* A code span; nothing for empty text. The second form is for a cell of a table. */
void markdown_code(struct buf *out, struct str text);
void markdown_cell(struct buf *out, struct str text);

/* A sentence: as it is if nothing in it can be markup, else as a code span. */
void markdown_sentence(struct buf *out, struct str text);

/* Row 0 opens the table. */
void markdown_table_row(struct buf *out, const struct table *table, size_t row);

/* A fenced diff of `lines`, which are escaped already and each end in a newline. */
void markdown_fence(struct buf *out, struct str lines);

#endif
