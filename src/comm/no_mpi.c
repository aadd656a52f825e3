/* A build without MPI: every team is this process alone. */
#include <gol/info.h>

#include "base/error.h"
#include "base/memory.h"
#include "comm/transport.h"

struct comm_exchange {
    size_t capacity;
    bool busy;
};

const char *gol_mpi_version(void) { return NULL; }

gol_status transport_launch(const launcher *from, gol_team **team, gol_error *error) {
    REQUIRE(from->present);
    *team = NULL;
    if (from->size > 1) {
        return FAIL(error, GOL_UNSUPPORTED,
                    "a launcher started %s%d processes, but this gol was built without MPI: run it alone, or install "
                    "libopenmpi-dev and build it with -DGOL_WITH_MPI=ON",
                    from->tells_size ? "" : "at least ", from->size);
    }
    return GOL_OK;
}

void transport_close(gol_team *team) { REQUIRE(team == NULL); }

void gol_team_broadcast(const gol_team *team, void *bytes, size_t size) {
    REQUIRE(team_is_alone(team) && (bytes != NULL || size == 0));
}

void gol_team_send(const gol_team *team, int rank, const void *bytes, size_t size) {
    REQUIRE(team_has_other(team, rank) && (bytes != NULL || size == 0));
}

void gol_team_receive(const gol_team *team, int rank, void *bytes, size_t size) {
    gol_team_send(team, rank, bytes, size);
}

void comm_sum(const gol_team *team, uint64_t *values, size_t count) { gol_team_broadcast(team, values, count); }

void comm_max(const gol_team *team, uint64_t *values, size_t count) { comm_sum(team, values, count); }

void comm_or(const gol_team *team, uint64_t *values, size_t count) { comm_sum(team, values, count); }

uint64_t comm_sum_on_node(const gol_team *team, uint64_t value) {
    REQUIRE(team_is_alone(team));
    return value;
}

comm_exchange *comm_exchange_create(const gol_team *team, int sides, size_t capacity) {
    REQUIRE(team_is_alone(team) && sides >= 1);
    comm_exchange *const exchange = memory_zeroed(1, sizeof *exchange);
    if (exchange != NULL) {
        exchange->capacity = capacity;
    }
    return exchange;
}

void comm_exchange_free(comm_exchange *exchange) {
    REQUIRE(exchange == NULL || !exchange->busy);
    memory_free(exchange);
}

void comm_exchange_start(comm_exchange *exchange, comm_side above, comm_side below) {
    REQUIRE(!exchange->busy && above.size <= exchange->capacity && below.size <= exchange->capacity);
    exchange_with_self(above, below);
    exchange->busy = true;
}

void comm_exchange_add(comm_exchange *exchange, comm_side side) {
    REQUIRE(team_has_other(NULL, side.rank) && side.size <= exchange->capacity);
}

void comm_exchange_poll(comm_exchange *exchange) { REQUIRE(exchange != NULL); }

void comm_exchange_finish(comm_exchange *exchange) {
    REQUIRE(exchange->busy);
    exchange->busy = false;
}
