/*
 * A Python source after the one run of the tokenizer: its tokens, and the statements that they
 * make. Whatever else is known of a source comes from a reader of these two arrays, such as
 * python/outline.h or python/form.h. Time and memory are linear in the source.
 */
#ifndef WHL_PYTHON_FILE_H
#define WHL_PYTHON_FILE_H

#include "base/buf.h"
#include "python/token.h"

/* Reads nothing yet. `text` must outlive the file. */
struct python_file *python_file_open(struct str text);
void python_file_free(struct python_file *file);

/*
 * Reads what is still unread, and returns `file`. The first token is an ERROR if the source holds a
 * NUL, or declares an encoding in which an ASCII byte may mean something else, such as UTF-7.
 */
const struct python_file *python_file_read(struct python_file *file);

/* What follows the comments and the docstring at the top. Reads no further than it must. */
struct str python_file_below_heading(struct python_file *file);

/* The encoding that the first two lines declare (PEP 263). Empty for none, and for UTF-8. */
struct str python_declared_encoding(struct str text);

/* Whether a comment may be a shebang or a coding line. */
bool python_comment_acts(const struct python_token *comment);

/* Whether it is a comment, or a plain string that is a statement by itself, as a docstring is. */
bool python_statement_is_prose(const struct python_file *file,
                               const struct python_statement *statement);

/* Appends "Client.send" for the index of a def or a class, and nothing for PYTHON_NO_STATEMENT. */
void python_add_qualified_name(struct buf *out, const struct python_file *file,
                               uint32_t definition);

#endif
