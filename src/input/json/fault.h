/* Tells a person why their text is not JSON. Both functions return false. */
#ifndef INPUT_JSON_FAULT_H
#define INPUT_JSON_FAULT_H

#include "input/body.h"

struct json_fault {
    const char *at;
    struct diagnosis known; /* with no cause, that is worked out from the text at the fault */
    bool after_value;       /* a whole JSON value precedes it */
};

bool fail_json(const struct body *body, struct json_fault fault, struct problem *problem);

/* For a body that should be JSON but starts with neither bracket. */
bool fail_not_json(const struct body *body, struct problem *problem);

#endif
