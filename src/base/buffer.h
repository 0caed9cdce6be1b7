/* A growing array of bytes, which is charged to an account. If an append fails for lack of memory,
 * `failed` is set and stays set. So a writer can append many times, and check once at the end. */
#ifndef BASE_BUFFER_H
#define BASE_BUFFER_H

#include "base/budget.h"
#include "base/span.h"

#include <stdint.h>

/* Initialise it as {.account = account}. buffer_free resets it to that state. */
struct buffer {
    char *data; /* aligned as by malloc */
    size_t size;
    size_t capacity;
    /* NULL if it is not charged. That is for small texts that must never be refused. */
    struct account *account;
    struct block *block; /* the mapping of a large buffer, or NULL */
    bool failed;
};

/* The capacity of a buffer that holds `size` bytes. Its account is charged that much. */
size_t buffer_capacity_for(size_t size);

/* The slow paths of buffer_reserve and buffer_free. */
bool buffer_grow(struct buffer *buffer, size_t more);
void buffer_release(struct buffer *buffer);

static inline void buffer_free(struct buffer *buffer) {
    if (buffer->data) {
        buffer_release(buffer);
    }
    *buffer = (struct buffer){.account = buffer->account};
}

/* Makes sure that `more` bytes fit after the present ones. */
static inline bool buffer_reserve(struct buffer *buffer, size_t more) {
    return more <= buffer->capacity - buffer->size || buffer_grow(buffer, more);
}

/* To write into reserved space, start at buffer_end. Then pass the new end to buffer_end_at. */
static inline char *buffer_end(const struct buffer *buffer) {
    return buffer->data + buffer->size;
}

static inline void buffer_end_at(struct buffer *buffer, const char *end) {
    buffer->size = (size_t)(end - buffer->data);
}

static inline bool buffer_append(struct buffer *buffer, const void *bytes, size_t size) {
    if (!buffer_reserve(buffer, size)) {
        return false;
    }
    if (size > 0) {
        memcpy(buffer->data + buffer->size, bytes, size);
        buffer->size += size;
    }
    return true;
}

static inline void buffer_put(struct buffer *buffer, const char *string) {
    buffer_append(buffer, string, strlen(string));
}

static inline struct span buffer_span(const struct buffer *buffer) {
    return buffer->data ? (struct span){buffer->data, buffer->data + buffer->size} : span_of("");
}

void buffer_put_integer(struct buffer *buffer, int64_t value);

/* Writes a decimal point and three digits. */
static inline void buffer_put_thousandths(struct buffer *buffer, unsigned value) {
    char text[] = {'.', (char)('0' + value / 100 % 10), (char)('0' + value / 10 % 10),
                   (char)('0' + value % 10)};
    buffer_append(buffer, text, sizeof text);
}

__attribute__((format(printf, 2, 3))) void buffer_printf(struct buffer *buffer, const char *format,
                                                         ...);

#endif
