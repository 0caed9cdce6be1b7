#include "base/buffer.h"

#include "base/digits.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LEAST_CAPACITY = 256, MOST_ON_HEAP = 16 * 1024 };

/* The capacity, and so the charge, depends on the size alone and not on how the buffer grew. */
size_t buffer_capacity_for(size_t size) {
    size_t step = size <= MOST_ON_HEAP ? LEAST_CAPACITY : BLOCK_STEP;
    size_t most_steps = size <= MOST_ON_HEAP ? 1 : 32;
    while (step * most_steps < size) {
        step *= 2;
    }
    return (size + step - 1) / step * step;
}

static char *move_to_capacity(struct buffer *buffer, size_t capacity) {
    if (capacity <= MOST_ON_HEAP || !buffer->account) {
        return realloc(buffer->data, capacity);
    }
    char *on_heap = buffer->block ? NULL : buffer->data;
    char *data = blocks_grow(&buffer->account->budget->blocks, &buffer->block, capacity);
    if (data && on_heap) {
        memcpy(data, on_heap, buffer->size);
        free(on_heap);
    }
    return data;
}

static bool set_capacity(struct buffer *buffer, size_t capacity) {
    struct account *account = buffer->account;
    size_t charge = capacity - buffer->capacity;
    if (account && !account_charge(account, charge)) {
        return false;
    }
    char *data = move_to_capacity(buffer, capacity);
    if (data) {
        buffer->data = data;
        buffer->capacity = capacity;
    } else if (account) {
        account_refund(account, charge);
    }
    if (account) {
        budget_settle(account->budget);
    }
    return data != NULL;
}

bool buffer_grow(struct buffer *buffer, size_t more) {
    buffer->failed = buffer->failed || more > SIZE_MAX / 4 - buffer->size ||
                     !set_capacity(buffer, buffer_capacity_for(buffer->size + more));
    return !buffer->failed;
}

void buffer_release(struct buffer *buffer) {
    if (buffer->account) {
        account_refund(buffer->account, buffer->capacity);
    }
    if (buffer->account && buffer->block) {
        blocks_give_back(&buffer->account->budget->blocks, buffer->block);
    } else {
        free(buffer->data);
    }
}

void buffer_put_integer(struct buffer *buffer, int64_t value) {
    if (buffer_reserve(buffer, DIGITS_SPACE)) {
        buffer_end_at(buffer, digits_put(buffer_end(buffer), value));
    }
}

void buffer_printf(struct buffer *buffer, const char *format, ...) {
    size_t wanted = 1;
    while (buffer_reserve(buffer, wanted)) {
        size_t unused = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        int length = vsnprintf(buffer->data + buffer->size, unused, format, arguments);
        va_end(arguments);
        if (length < 0) {
            buffer->failed = true;
            return;
        }
        if ((size_t)length < unused) {
            buffer->size += (size_t)length;
            return;
        }
        wanted = (size_t)length + 1;
    }
}
