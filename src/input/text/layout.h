/* Signs that a text grid, though readable, is not what its author meant. */
#ifndef INPUT_TEXT_LAYOUT_H
#define INPUT_TEXT_LAYOUT_H

#include "base/question.h"
#include "base/span.h"

/* What the text showed besides its cells. Start one all zero. */
struct text_layout {
    size_t trailing_rows; /* that end in a separator */
    size_t grouped_rows;  /* that read like 1,200,000 as a whole */
    bool padded_group;    /* one of those has a 0 after a comma, as a cell of its own seldom has */
    bool other_separator; /* a sep= line names another than the one in use */
    bool one_line;        /* there is no line end */
    bool form;
};

void layout_note_row(struct text_layout *layout, struct span row, bool trailing);
void layout_warn(const struct text_layout *layout, const minhp_grid *grid,
                 struct warnings *warnings);

#endif
