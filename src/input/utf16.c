#include "input/utf16.h"

#include <errno.h>

bool utf16_open(iconv_t *converter, struct problem *problem) {
    *converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)*converter != -1) {
        return true;
    }
    return errno == EINVAL ? fail(problem, PROBLEM_INVALID_ENCODING,
                                  "The input is UTF-16, for which this system's C library has no "
                                  "converter. Save it as UTF-8.")
                           : fail_no_memory(problem);
}

size_t utf16_convert(iconv_t converter, struct span *source, char *into, size_t room) {
    char *from = (char *)source->at;
    size_t size = span_size(*source);
    size_t room_left = room;
    iconv(converter, &from, &size, &into, &room_left);
    source->at = from;
    return room - room_left;
}

bool fail_utf16(struct problem *problem) {
    return fail(problem, PROBLEM_INVALID_ENCODING,
                "The input starts as UTF-16, but is broken or cut off. Save it as UTF-8.");
}
