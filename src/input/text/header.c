#include "input/text/header.h"

#include "base/utf8.h"
#include "input/text/cell.h"

static bool has_letter(struct span text) {
    while (text.at < text.end) {
        uint32_t code_point = 0;
        size_t length = utf8_decode(text, &code_point);
        /* What is not UTF-8 is likely Latin-1. The block left out holds dashes and symbols. */
        code_point = length ? code_point : (unsigned char)*text.at;
        if (is_letter(*text.at) ||
            (code_point >= 0xC0 && (code_point < 0x2000 || code_point >= 0x2C00))) {
            return true;
        }
        text.at += length ? length : 1;
    }
    return false;
}

bool is_header(struct span line, char separator) {
    struct splitter splitter = {.rest = line, .separator = separator};
    for (struct span cell; cell_next(&splitter, &cell);) {
        if (text_cell_is_numeric(cell)) {
            return false;
        }
    }
    return has_letter(line);
}

struct shape {
    size_t cells;
    size_t filled;
    bool starts_empty;
    bool trailing;
};

static struct shape shape_of(struct span line, char separator) {
    struct shape shape = {0};
    struct splitter splitter = {.rest = line, .separator = separator};
    for (struct span cell; cell_next(&splitter, &cell); shape.cells++) {
        shape.filled += span_size(cell) > 0;
        shape.starts_empty |= shape.filled == 0;
    }
    shape.trailing = splitter.trailing;
    return shape;
}

const char *header_row_labels(struct span header, struct span row, char separator) {
    struct shape above = shape_of(header, separator);
    struct shape below = shape_of(row, separator);
    if (above.starts_empty) {
        return "starts with an empty cell";
    }
    /* A spreadsheet pads a title to the grid's width, so it ends in a separator and rows do not. */
    bool padded = above.trailing && !below.trailing;
    return above.filled >= 2 && !padded && above.cells + 1 == below.cells ? "is one cell short"
                                                                          : NULL;
}
