/* Titles and headers above a text grid. */
#ifndef INPUT_TEXT_HEADER_H
#define INPUT_TEXT_HEADER_H

#include "input/text/line.h"

/* Whether the line has a letter and no numeric cell. */
bool is_header(struct span line, char separator);

/* Why the header suggests that the row below starts with a label, or NULL if it does not. */
const char *header_row_labels(struct span header, struct span row, char separator);

#endif
