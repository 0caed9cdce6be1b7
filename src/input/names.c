#include "input/names.h"

#include <stdlib.h>

/* The next byte of a name that counts, in lower case, or -1 at its end. */
static inline int take_name_byte(struct span *name) {
    while (name->at < name->end) {
        unsigned char byte = (unsigned char)*name->at++;
        if (byte != '_' && byte != '-') {
            return is_letter((char)byte) ? byte | 0x20 : byte;
        }
    }
    return -1;
}

int compare_names(struct span one, struct span other) {
    for (;;) {
        int byte = take_name_byte(&one);
        int difference = byte - take_name_byte(&other);
        if (difference != 0 || byte < 0) {
            return difference;
        }
    }
}

static int compare_entries(const void *one, const void *other) {
    const struct span *first = one;
    const struct span *second = other;
    int difference = starts_with_underscore(*first) - starts_with_underscore(*second);
    return difference != 0 ? difference : compare_names(*first, *second);
}

struct names names_sort(struct span *list, size_t count) {
    qsort(list, count, sizeof *list, compare_entries);
    return (struct names){list, count};
}

static bool has_entry(struct names names, struct span entry) {
    return bsearch(&entry, names.list, names.count, sizeof entry, compare_entries) != NULL;
}

bool names_include(struct names names, struct span name) {
    if (names.count == 0) {
        return false;
    }
    name = span_trim(name); /* as the entries are */
    struct span bare = name;
    while (starts_with_underscore(bare)) {
        bare.at++;
    }
    return has_entry(names, bare) || (bare.at != name.at && has_entry(names, name));
}
