/* Exchanges that go on while the ranks compute. */
#include "base/memory.h"
#include "comm/mpi_channels.h"

enum { REQUESTS_PER_SIDE = 2 };

/* Invariant: only a busy exchange has requests pending, and no more than its sides need. */
struct comm_exchange {
    const gol_team *team;
    size_t capacity;
    bool busy;
    int sides, pending;
    MPI_Request requests[];
};

static bool is_valid(const comm_exchange *exchange) {
    return exchange != NULL && exchange->pending >= 0 &&
           exchange->pending <= (exchange->busy ? REQUESTS_PER_SIDE * exchange->sides : 0);
}

comm_exchange *comm_exchange_create(const gol_team *team, int sides, size_t capacity) {
    REQUIRE(capacity <= MESSAGE_LIMIT);
    comm_exchange *const exchange =
        memory_zeroed(1, sizeof *exchange + (size_t)sides * REQUESTS_PER_SIDE * sizeof(MPI_Request));
    if (exchange != NULL) {
        exchange->team = team;
        exchange->sides = sides;
        exchange->capacity = capacity;
        INVARIANT(is_valid(exchange));
    }
    return exchange;
}

void comm_exchange_free(comm_exchange *exchange) {
    REQUIRE(exchange == NULL || !exchange->busy);
    memory_free(exchange);
}

/* The tags tell the two directions apart when both neighbours are one rank. */
static void start_side(comm_exchange *exchange, comm_side side, int outgoing_tag, int incoming_tag) {
    exchange->busy = true;
    if (side.rank == NO_RANK) {
        return;
    }
    REQUIRE(team_has_other(exchange->team, side.rank) && side.size <= exchange->capacity);
    REQUIRE(exchange->pending < REQUESTS_PER_SIDE * exchange->sides);
    MPI_Comm all = exchange->team->channels->all;
    MPI_Irecv(side.incoming, (int)exchange->capacity, MPI_BYTE, side.rank, incoming_tag, all,
              &exchange->requests[exchange->pending++]);
    MPI_Isend(side.outgoing, (int)side.size, MPI_BYTE, side.rank, outgoing_tag, all,
              &exchange->requests[exchange->pending++]);
}

void comm_exchange_start(comm_exchange *exchange, comm_side above, comm_side below) {
    INVARIANT(is_valid(exchange));
    REQUIRE(!exchange->busy && exchange->sides >= 2);
    if (above.rank == gol_team_rank(exchange->team)) {
        exchange->busy = true;
        exchange_with_self(above, below);
    } else {
        start_side(exchange, above, TAG_UPWARD, TAG_DOWNWARD);
        start_side(exchange, below, TAG_DOWNWARD, TAG_UPWARD);
    }
    INVARIANT(is_valid(exchange));
}

void comm_exchange_add(comm_exchange *exchange, comm_side side) {
    start_side(exchange, side, TAG_ANY_SIDE, TAG_ANY_SIDE);
}

void comm_exchange_poll(comm_exchange *exchange) {
    INVARIANT(is_valid(exchange));
    for (int done = 1; done && exchange->pending > 0; exchange->pending -= done != 0) {
        MPI_Test(&exchange->requests[exchange->pending - 1], &done, MPI_STATUS_IGNORE);
    }
}

void comm_exchange_finish(comm_exchange *exchange) {
    INVARIANT(is_valid(exchange));
    REQUIRE(exchange->busy);
    if (exchange->pending > 0) {
        channels_wait(exchange->team->channels, exchange->requests, exchange->pending);
    }
    exchange->pending = 0;
    exchange->busy = false;
}
