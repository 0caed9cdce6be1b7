/* Solves a .npy file for `solve`. A stack is a file of several grids. In C order they are solved as
 * they arrive, so such a stack is never held whole. */
#include "cli/runner.h"

struct stack {
    struct runner *runner;
    struct stream *stream;
    struct npy_header header;
    struct npy_array layout;
    size_t index; /* of the next grid */
    size_t taken; /* bytes of data */
};

static void report_next(struct stack *stack) {
    runner_report(stack->runner, (struct origin){stack->index++, NOWHERE});
}

/* Solves and reports the grid that starts at `data`. False if there is no memory to read it. */
static bool solve_next(struct stack *stack, const char *data) {
    struct runner *runner = stack->runner;
    struct buffer cells = {.account = &runner->account};
    minhp_grid grid;
    stack->layout.first.data = data;
    if (npy_array_read(&stack->layout, 0, &cells, &grid, &runner->outcome.problem)) {
        runner_solve_grid(runner, (struct origin){stack->index, NOWHERE}, grid);
    }
    bool fits = !cells.failed;
    report_next(stack);
    buffer_free(&cells);
    return fits;
}

static bool has_next(const struct stack *stack) {
    return stack->index < stack->layout.count && results_are_wanted(&stack->runner->results);
}

static void solve_in_window(struct stack *stack) {
    size_t size = stack->layout.grid_stride;
    while (has_next(stack) && stream_has(stack->stream, size)) {
        solve_next(stack, stack->stream->ahead.at);
        stack->stream->ahead.at += size;
        stack->taken += size;
    }
}

/* False if the file ends within the grid. */
static bool solve_large_grid(struct stack *stack) {
    size_t size = stack->layout.grid_stride;
    struct buffer data = {.account = &stack->runner->account};
    size_t taken = stream_take(stack->stream, size, &data);
    taken += stream_take(stack->stream, size - taken, NULL);
    stack->taken += taken;
    if (taken == size && data.failed) {
        fail_no_memory(&stack->runner->outcome.problem);
        report_next(stack);
    } else if (taken == size) {
        solve_next(stack, data.data);
    }
    buffer_free(&data);
    return taken == size;
}

/* In Fortran order, the file has room 0 of every grid, then room 1 of every grid, and so on. No
 * grid is complete before the last room, so the whole stack must be held. Returns false if it does
 * not fit. */
static bool solve_interleaved(struct stack *stack) {
    size_t stride = stack->layout.grid_stride;
    size_t last_room = stack->header.data_size - stack->layout.count * stride;
    struct buffer data = {.account = &stack->runner->account};
    stack->taken = stream_take(stack->stream, stack->header.data_size, &data);
    bool fits = !data.failed || fail_no_memory(&stack->runner->outcome.problem);
    bool goes_on = fits;
    while (goes_on && has_next(stack) && last_room + (stack->index + 1) * stride <= data.size) {
        goes_on = solve_next(stack, data.data + stack->index * stride);
    }
    buffer_free(&data);
    return fits;
}

/* Returns false only if a stack in Fortran order does not fit in memory. */
static bool solve_grids(struct stack *stack) {
    if (stack->header.fortran) {
        return solve_interleaved(stack);
    }
    if (stack->layout.grid_stride <= STREAM_WINDOW) {
        solve_in_window(stack);
        return true;
    }
    bool whole = true;
    while (whole && has_next(stack)) {
        whole = solve_large_grid(stack);
    }
    return true;
}

static bool check_end(struct stack *stack) {
    stack->taken += stream_take(stack->stream, SIZE_MAX, NULL);
    return !runner_take_fault(stack->runner, stack->stream) &&
           npy_check_data_size(&stack->header, stack->taken, &stack->runner->outcome.problem);
}

/* An impossibly large size is refused first, since its strides would overflow. For such a header,
 * npy_check_data_size fails whatever size it is given. */
static bool lay_out(struct stack *stack, struct problem *problem) {
    return (stack->header.data_size != SIZE_MAX ||
            npy_check_data_size(&stack->header, 0, problem)) &&
           npy_array_lay_out(&stack->layout, &stack->header, true, problem);
}

static void solve_stack(struct stack *stack) {
    struct runner *runner = stack->runner;
    runner_drop(runner);
    if (!lay_out(stack, &runner->outcome.problem) ||
        !results_can_show(&runner->results, stack->layout.count) || !solve_grids(stack) ||
        !check_end(stack)) {
        report_next(stack);
    }
}

static bool take_header(struct stream *stream, struct buffer *bytes, struct npy_header *header) {
    struct problem found_again_later;
    stream_has(stream, NPY_PREAMBLE_SIZE);
    size_t size = npy_header_size(stream->ahead);
    stream_take(stream, size > NPY_PREAMBLE_SIZE ? size : NPY_PREAMBLE_SIZE, bytes);
    return !bytes->failed && npy_header_read(buffer_span(bytes), header, &found_again_later);
}

void solve_array(struct runner *runner, struct stream *stream) {
    struct stack stack = {.runner = runner, .stream = stream};
    bool sound = take_header(stream, &runner->body.bytes, &stack.header);
    if (sound && stack.header.dimensions == 3) {
        solve_stack(&stack);
        return;
    }
    if (sound) {
        stream_take(stream, SIZE_MAX, &runner->body.bytes);
    }
    runner_take_fault(runner, stream);
    struct origin whole_file = {NOWHERE, NOWHERE};
    runner_solve_body(runner, whole_file);
    runner_report(runner, whole_file);
}
