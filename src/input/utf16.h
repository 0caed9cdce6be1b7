/* The one conversion of text: UTF-16 with a byte-order mark becomes UTF-8. */
#ifndef INPUT_UTF16_H
#define INPUT_UTF16_H

#include "base/problem.h"
#include "base/span.h"

#include <iconv.h>

#define UTF16_LITTLE_ENDIAN "\xFF\xFE"
#define UTF16_BIG_ENDIAN "\xFE\xFF"

/* The most bytes that one character takes, in either encoding. */
enum { LONGEST_CHARACTER = 4 };

/* Close the converter with iconv_close, if this succeeds. */
bool utf16_open(iconv_t *converter, struct problem *problem);

/* Converts as much of the source as fits, moves it on, and returns the bytes made. It stops before
 * a character that is broken or incomplete. */
size_t utf16_convert(iconv_t converter, struct span *source, char *into, size_t room);

/* For a source that has stopped for good. Returns false. */
bool fail_utf16(struct problem *problem);

#endif
