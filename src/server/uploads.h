/* Decides whose body gives way when memory runs short. A crowd could share it out so evenly that
 * nobody finished, so the youngest uploads go first. For the network thread only. */
#ifndef SERVER_UPLOADS_H
#define SERVER_UPLOADS_H

#include "base/buffer.h"

/* The most bytes of an uncompressed body that is small. */
enum { SMALL_BODY = 256 * 1024 };

struct upload {
    struct link link;
    struct buffer *bytes; /* not touched once the upload is complete */
    size_t size;          /* received, whether kept or not */
    bool complete;
    bool refused; /* its bytes are gone */
};

/* The uploads that hold memory, or whose jobs do, oldest first. */
struct uploads {
    struct link large;
    struct link small;
};

void uploads_init(struct uploads *uploads);
void upload_start(struct upload *upload, struct buffer *bytes);

/* May refuse this upload or others. */
void upload_append(struct uploads *uploads, struct upload *upload, const char *data, size_t size);

/* Frees the bytes, and only counts whatever still arrives. */
void upload_refuse(struct upload *upload);

/* Once its job has run, or never will. */
void upload_end(struct upload *upload);

#endif
