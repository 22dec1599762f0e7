// All that a client writes to `winrate engine`, under each protocol.
#include <sys/mman.h>
#include <unistd.h>

#include "harness/serve/server.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Error error = {0};
    FILE *sink = fopen("/dev/null", "we");
    Service service = {.games = &game_catalog,
                       .players = &strategy_catalog,
                       "isola",
                       "random",
                       1,
                       0,
                       memfd_create("commands", 0),
                       sink,
                       sink};
    promise(sink && pwrite(service.input, data, size, 0) >= 0, "cannot set up the streams");
    promise(serve(&ugi_server, &service, &error), "%s", error.message);
    lseek(service.input, 0, SEEK_SET);
    service.game = "othello";
    promise(serve(&gtp_server, &service, &error), "%s", error.message);
    lseek(service.input, 0, SEEK_SET);
    service.game = "box";
    if (!serve(&codecup_server, &service, &error))
        promise_refusal(&error);
    close(service.input);
    fclose(sink);
    return 0;
}
