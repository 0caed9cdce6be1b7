/* The fastest peer known: simdjson's On-Demand parser and one rolling row, on the product's own
 * HTTP library. It reuses every buffer, trusts its input and keeps no log. Usage: simdjson PORT */
#include <arpa/inet.h>
#include <microhttpd.h>
#include <simdjson.h>
#include <unistd.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

namespace {

class Solver {
  public:
    int64_t solve(std::string &json) {
        read(json);
        return climb();
    }

  private:
    simdjson::ondemand::parser parser;
    std::vector<int32_t> rooms;
    std::vector<int64_t> below;
    size_t width = 0;

    void read(std::string &json) {
        json.reserve(json.size() + simdjson::SIMDJSON_PADDING);
        simdjson::ondemand::document root = parser.iterate(json);
        rooms.clear();
        for (simdjson::ondemand::array line : root.find_field("dungeon")) {
            size_t start = rooms.size();
            for (int64_t room : line) {
                rooms.push_back(static_cast<int32_t>(room));
            }
            width = rooms.size() - start;
        }
    }

    int64_t climb() {
        below.assign(width, INT64_MAX);
        below[width - 1] = 1;
        for (const int32_t *room = rooms.data() + rooms.size(); room != rooms.data();) {
            int64_t health = INT64_MAX;
            for (auto under = below.rbegin(); under != below.rend(); ++under) {
                health = std::max<int64_t>(std::min(health, *under) - *--room, 1);
                *under = health;
            }
        }
        return below[0];
    }
};

/* One for each connection, kept from request to request. */
std::string *body_of(MHD_Connection *http) {
    const auto *info = MHD_get_connection_info(http, MHD_CONNECTION_INFO_SOCKET_CONTEXT);
    return static_cast<std::string *>(info->socket_context);
}

/* A closed connection leaves its buffer to the next one, which then needs no fresh pages. */
void track(void *unused_bodies, MHD_Connection *, void **body,
           MHD_ConnectionNotificationCode event) {
    auto &unused = *static_cast<std::vector<std::string *> *>(unused_bodies);
    if (event != MHD_CONNECTION_NOTIFY_STARTED) {
        unused.push_back(static_cast<std::string *>(*body));
    } else if (unused.empty()) {
        *body = new std::string;
    } else {
        *body = unused.back();
        unused.pop_back();
    }
}

MHD_Result answer(MHD_Connection *http, int64_t min_hp) {
    char json[48];
    auto size =
        static_cast<size_t>(snprintf(json, sizeof json, "{\"min_hp\":%" PRId64 "}", min_hp));
    MHD_Response *reply = MHD_create_response_from_buffer(size, json, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(reply, MHD_HTTP_HEADER_CONTENT_TYPE, "application/json");
    MHD_Result result = MHD_queue_response(http, MHD_HTTP_OK, reply);
    MHD_destroy_response(reply);
    return result;
}

MHD_Result serve(void *solver, MHD_Connection *http, const char *, const char *, const char *,
                 const char *data, size_t *size, void **context) {
    auto *body = static_cast<std::string *>(*context);
    if (!body) {
        *context = body = body_of(http);
        body->clear();
    } else if (*size > 0) {
        body->append(data, *size);
        *size = 0;
    } else {
        return answer(http, static_cast<Solver *>(solver)->solve(*body));
    }
    return MHD_YES;
}

} // namespace

int main(int count, char **words) {
    Solver solver;
    std::vector<std::string *> unused_bodies;
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    address.sin_port =
        htons(count == 2 ? static_cast<uint16_t>(strtoul(words[1], nullptr, 10)) : 0);
    if (address.sin_port == 0 ||
        !MHD_start_daemon(MHD_USE_EPOLL_INTERNAL_THREAD, 0, nullptr, nullptr, serve, &solver,
                          MHD_OPTION_SOCK_ADDR, &address, MHD_OPTION_NOTIFY_CONNECTION, track,
                          &unused_bodies, MHD_OPTION_CONNECTION_MEMORY_INCREMENT, size_t{32} * 1024,
                          MHD_OPTION_END)) {
        fputs("usage: simdjson FREE_PORT\n", stderr);
        return EXIT_FAILURE;
    }
    return pause();
}
