#include "server/reply.h"

#include "output/json.h"

#define JSON_TYPE "application/json"
#define PAGE_POLICY                                                                                \
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "                \
    "img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

enum { MOST_HEADERS = 10 };

struct reply {
    unsigned status;
    struct span body;
    size_t header_count;
    const char *headers[MOST_HEADERS][2];
};

static void add_header(struct reply *reply, const char *name, const char *value) {
    reply->headers[reply->header_count][0] = name;
    reply->headers[reply->header_count++][1] = value;
}

static void set_body(struct reply *reply, unsigned status, const char *type, struct span body) {
    reply->status = status;
    reply->body = body;
    add_header(reply, "Content-Type", type);
}

static const char *allowed_methods(const struct service *service, enum route route) {
    if (service->config->cors_origin) {
        return route_kinds[route].post ? "POST, OPTIONS" : "GET, HEAD, OPTIONS";
    }
    return route_kinds[route].post ? "POST" : "GET, HEAD";
}

static void describe_problem(const struct service *service, struct request *request,
                             struct reply *reply) {
    struct job *job = &request->task.job;
    buffer_free(&job->response);
    job->response.account = NULL;
    json_put_problem(&job->response, &job->problem, &job->id);
    buffer_put(&job->response, "\n");
    struct span body = buffer_span(&job->response);
    if (job->response.failed) {
        fail_no_memory(&job->problem);
        body = span_of("{\"title\":\"Overloaded\",\"status\":503,\"code\":\"overloaded\","
                       "\"detail\":\"The server is out of memory. Try again shortly.\"}\n");
    }
    set_body(reply, problem_kinds[job->problem.code].status, "application/problem+json", body);
    if (job->problem.code == PROBLEM_OVERLOADED) {
        add_header(reply, "Retry-After", "1");
    } else if (job->problem.code == PROBLEM_METHOD_NOT_ALLOWED) {
        add_header(reply, "Allow", allowed_methods(service, request->route));
    }
}

static void describe_preflight(const struct service *service, enum route route,
                               struct reply *reply) {
    reply->status = MHD_HTTP_NO_CONTENT;
    reply->body = span_of("");
    add_header(reply, "Allow", allowed_methods(service, route));
    add_header(reply, "Access-Control-Allow-Methods", allowed_methods(service, route));
    add_header(reply, "Access-Control-Allow-Headers",
               "Content-Type, Content-Encoding, X-Request-Id, Authorization, *");
    add_header(reply, "Access-Control-Max-Age", "7200");
}

static void describe_asset(const struct asset *asset, struct reply *reply) {
    const char *bytes = (const char *)asset->bytes;
    set_body(reply, MHD_HTTP_OK, asset_type(asset), (struct span){bytes, bytes + asset->size});
    add_header(reply, "Content-Security-Policy", PAGE_POLICY);
    add_header(reply, "X-Content-Type-Options", "nosniff");
    add_header(reply, "Cache-Control", "no-cache");
}

static void write_metrics(struct service *service, struct job *job) {
    struct readings readings = {
        .kernel = kernel_name(service->config->job.kernel),
        .queue_depth = pool_queue_depth(service->pool),
        .connections = service->connections.count,
        .memory_used = service->budget.held,
        .memory_kept = service->budget.blocks.spare,
        .memory_limit = service->budget.limit,
        .log_dropped = log_dropped(service->log),
    };
    metrics_write(&service->metrics, &readings, &job->response);
    if (job->response.failed) {
        fail_no_memory(&job->problem);
    }
}

static void describe_success(const struct request *request, struct reply *reply) {
    static const char *const types[] = {
        [FORMAT_JSON] = JSON_TYPE,
        [FORMAT_TEXT] = "text/plain; charset=utf-8",
        [FORMAT_SVG] = "image/svg+xml",
    };
    const struct job *job = &request->task.job;
    if (route_kinds[request->route].post) {
        set_body(reply, MHD_HTTP_OK, types[job->format], buffer_span(&job->response));
    } else if (request->route == ROUTE_METRICS) {
        set_body(reply, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8",
                 buffer_span(&job->response));
    } else if (request->asset) {
        describe_asset(request->asset, reply);
    } else {
        set_body(reply, MHD_HTTP_OK, JSON_TYPE, span_of("{\"status\":\"ok\"}\n"));
    }
}

static void describe(struct service *service, struct request *request, struct reply *reply) {
    struct job *job = &request->task.job;
    if (job->problem.code == PROBLEM_NONE && request->preflight) {
        describe_preflight(service, request->route, reply);
        return;
    }
    if (job->problem.code == PROBLEM_NONE && request->route == ROUTE_METRICS) {
        write_metrics(service, job);
    }
    if (job->problem.code == PROBLEM_NONE && request->route == ROUTE_READY && service->draining) {
        fail(&job->problem, PROBLEM_DRAINING, "This server is shutting down. Use another replica.");
    }
    if (job->problem.code == PROBLEM_NONE) {
        describe_success(request, reply);
    } else {
        describe_problem(service, request, reply);
    }
}

static enum MHD_Result queue(struct MHD_Connection *http, const struct reply *reply) {
    struct MHD_Response *response = MHD_create_response_from_buffer(
        span_size(reply->body), (void *)reply->body.at, MHD_RESPMEM_PERSISTENT);
    if (!response) {
        return MHD_NO;
    }
    enum MHD_Result result = MHD_YES;
    for (size_t k = 0; k < reply->header_count && result == MHD_YES; k++) {
        result = MHD_add_response_header(response, reply->headers[k][0], reply->headers[k][1]);
    }
    result = result == MHD_YES ? MHD_queue_response(http, reply->status, response) : result;
    MHD_destroy_response(response);
    return result;
}

enum MHD_Result reply_send(struct service *service, struct request *request) {
    struct reply reply;
    reply.header_count = 0;
    describe(service, request, &reply);
    add_header(&reply, "X-Request-Id", request->id);
    if (service->config->cors_origin) {
        add_header(&reply, "Access-Control-Allow-Origin", service->config->cors_origin);
        add_header(&reply, "Access-Control-Expose-Headers", "X-Request-Id, Retry-After");
    }
    request->connection->linger |= service->draining;
    if (request->connection->linger) {
        add_header(&reply, "Connection", "close");
    }
    request->stage = STAGE_ANSWERED;
    request->status = reply.status;
    request->response_size = span_size(reply.body);
    connection_enter(&service->connections, request->connection, PHASE_SENDING, service->now);
    return queue(request->connection->http, &reply);
}
