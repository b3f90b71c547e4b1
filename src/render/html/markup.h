/* Text as text in HTML. Nothing from a wheel ever goes into an attribute, a style or a script. */
#ifndef WHL_RENDER_HTML_MARKUP_H
#define WHL_RENDER_HTML_MARKUP_H

#include "base/buf.h"

/* As escape_text, with entities. Each stand-in is an element, to tell it from a look-alike. */
void html_text(struct buf *out, struct str text);

/* The same without elements, for a title. */
void html_plain(struct buf *out, struct str text);

#endif
