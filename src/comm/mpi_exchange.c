/* Exchanges that go on while the ranks compute. */
#include "base/memory.h"
#include "comm/mpi_channels.h"

enum { REQUESTS_PER_PIECE = 2 };

/* Invariant: only a busy exchange has requests pending, and no more than its capacity needs. */
struct comm_exchange {
    const gol_team *team;
    size_t capacity;
    bool busy;
    int sides, pending;
    MPI_Request requests[];
};

static size_t requests_for(int sides, size_t size) {
    return (size_t)sides * (size / MESSAGE_LIMIT + 1) * REQUESTS_PER_PIECE;
}

static bool is_valid(const comm_exchange *exchange) {
    return exchange != NULL && exchange->pending >= 0 &&
           (size_t)exchange->pending <= (exchange->busy ? requests_for(exchange->sides, exchange->capacity) : 0);
}

comm_exchange *comm_exchange_create(const gol_team *team, int sides, size_t capacity) {
    comm_exchange *const exchange =
        memory_zeroed(1, sizeof *exchange + requests_for(sides, capacity) * sizeof(MPI_Request));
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
static void start_side(comm_exchange *exchange, comm_side side, size_t size, int outgoing_tag, int incoming_tag) {
    if (side.rank == NO_RANK) {
        return;
    }
    REQUIRE(team_has_other(exchange->team, side.rank));
    MPI_Comm all = exchange->team->channels->all;
    for (size_t done = 0; done < size; done += MESSAGE_LIMIT) {
        const int length = piece_length(size, done, MESSAGE_LIMIT);
        MPI_Irecv((char *)side.incoming + done, length, MPI_BYTE, side.rank, incoming_tag, all,
                  &exchange->requests[exchange->pending++]);
        MPI_Isend((const char *)side.outgoing + done, length, MPI_BYTE, side.rank, outgoing_tag, all,
                  &exchange->requests[exchange->pending++]);
    }
}

void comm_exchange_start(comm_exchange *exchange, comm_side above, comm_side below, size_t size) {
    INVARIANT(is_valid(exchange));
    REQUIRE(!exchange->busy && exchange->sides >= 2 && size <= exchange->capacity);
    exchange->busy = true;
    if (above.rank == gol_team_rank(exchange->team)) {
        exchange_with_self(above, below, size);
    } else {
        start_side(exchange, above, size, TAG_UPWARD, TAG_DOWNWARD);
        start_side(exchange, below, size, TAG_DOWNWARD, TAG_UPWARD);
    }
    INVARIANT(is_valid(exchange));
}

void comm_exchange_add(comm_exchange *exchange, comm_side side, size_t size) {
    REQUIRE(team_has_other(exchange->team, side.rank) && size <= exchange->capacity &&
            exchange->capacity <= MESSAGE_LIMIT);
    REQUIRE(exchange->pending < REQUESTS_PER_PIECE * exchange->sides);
    MPI_Comm all = exchange->team->channels->all;
    exchange->busy = true;
    MPI_Irecv(side.incoming, (int)exchange->capacity, MPI_BYTE, side.rank, TAG_ANY_SIDE, all,
              &exchange->requests[exchange->pending++]);
    MPI_Isend(side.outgoing, (int)size, MPI_BYTE, side.rank, TAG_ANY_SIDE, all,
              &exchange->requests[exchange->pending++]);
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
