/* Reductions, broadcasts and messages between two ranks. */
#include "base/clock.h"
#include "comm/mpi_channels.h"

#include <math.h>
#include <sched.h>
#include <time.h>

/* Short waits only yield, because a sleep takes 50 microseconds at least. Longer ones sleep for a part of the time
 * waited so far, which bounds both the delay and the CPU time. */
static void give_way(double seconds_waited) {
    const double yielding_time = 200e-6;
    const double longest_sleep = 2e-3;
    if (seconds_waited < yielding_time) {
        (void)sched_yield();
    } else {
        const struct timespec pause = {.tv_nsec = (long)(fmin(seconds_waited / 16, longest_sleep) * 1e9)};
        (void)nanosleep(&pause, NULL);
    }
}

void channels_wait(const channels *link, MPI_Request *requests, int count) {
    REQUIRE(link != NULL && count >= 0);
    const double start = link->crowded ? clock_seconds() : 0;
    for (int i = 0; i < count; i++) {
        for (int done = !link->crowded; !done;) {
            MPI_Request_get_status(requests[i], &done, MPI_STATUS_IGNORE);
            if (!done) {
                give_way(clock_seconds() - start);
            }
        }
        MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
    }
}

/* Blocking collectives are the better tuned, but they spin. */
static void reduce_to_all(const channels *link, MPI_Comm among, MPI_Op operation, uint64_t *values, int count) {
    MPI_Datatype type = operation == MPI_MAX ? MPI_INT64_T : MPI_UINT64_T;
    if (link->crowded) {
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Iallreduce(MPI_IN_PLACE, values, count, type, operation, among, &request);
        channels_wait(link, &request, 1);
    } else {
        MPI_Allreduce(MPI_IN_PLACE, values, count, type, operation, among);
    }
}

/* Turns the order of unsigned numbers into that of signed ones, and back. */
static void flip_top_bits(uint64_t *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        values[i] ^= UINT64_C(1) << 63;
    }
}

static void reduce_in_pieces(const gol_team *team, MPI_Op operation, uint64_t *values, size_t count) {
    REQUIRE(values != NULL || count == 0);
    const size_t limit = MESSAGE_LIMIT / sizeof *values;
    for (size_t done = 0; done < count && !team_is_alone(team); done += limit) {
        reduce_to_all(team->channels, team->channels->all, operation, values + done, piece_length(count, done, limit));
    }
}

void comm_sum(const gol_team *team, uint64_t *values, size_t count) { reduce_in_pieces(team, MPI_SUM, values, count); }

void comm_or(const gol_team *team, uint64_t *values, size_t count) { reduce_in_pieces(team, MPI_BOR, values, count); }

/* MPICH 4.0 compares unsigned numbers as signed, so the greatest is taken of signed ones. */
void comm_max(const gol_team *team, uint64_t *values, size_t count) {
    flip_top_bits(values, count);
    reduce_in_pieces(team, MPI_MAX, values, count);
    flip_top_bits(values, count);
}

uint64_t comm_sum_on_node(const gol_team *team, uint64_t value) {
    if (team_is_alone(team)) {
        return value;
    }
    /* The halves cannot overflow. */
    uint64_t halves[2] = {value & UINT32_MAX, value >> 32};
    reduce_to_all(team->channels, team->channels->node, MPI_SUM, halves, 2);
    return size_add(halves[0], size_multiply(halves[1], UINT64_C(1) << 32));
}

void gol_team_broadcast(const gol_team *team, void *bytes, size_t size) {
    REQUIRE(bytes != NULL || size == 0);
    for (size_t done = 0; done < size && !team_is_alone(team); done += MESSAGE_LIMIT) {
        const channels *const link = team->channels;
        const int length = piece_length(size, done, MESSAGE_LIMIT);
        if (link->crowded) {
            MPI_Request request = MPI_REQUEST_NULL;
            MPI_Ibcast((char *)bytes + done, length, MPI_BYTE, 0, link->all, &request);
            channels_wait(link, &request, 1);
        } else {
            MPI_Bcast((char *)bytes + done, length, MPI_BYTE, 0, link->all);
        }
    }
}

void gol_team_send(const gol_team *team, int rank, const void *bytes, size_t size) {
    REQUIRE(team_has_other(team, rank) && (bytes != NULL || size == 0));
    for (size_t done = 0; done < size; done += MESSAGE_LIMIT) {
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Isend((const char *)bytes + done, piece_length(size, done, MESSAGE_LIMIT), MPI_BYTE, rank, TAG_DIRECT,
                  team->channels->all, &request);
        channels_wait(team->channels, &request, 1);
    }
}

void gol_team_receive(const gol_team *team, int rank, void *bytes, size_t size) {
    REQUIRE(team_has_other(team, rank) && (bytes != NULL || size == 0));
    for (size_t done = 0; done < size; done += MESSAGE_LIMIT) {
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Irecv((char *)bytes + done, piece_length(size, done, MESSAGE_LIMIT), MPI_BYTE, rank, TAG_DIRECT,
                  team->channels->all, &request);
        channels_wait(team->channels, &request, 1);
    }
}
