#include "cli/console/progress.h"

#include "base/clock.h"
#include "base/contract.h"
#include "cli/console/terminal.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { TEXT_SIZE = 256, PART_SIZE = 64, BAR_WIDTH = 20, SHORTEST_BAR = 5 };

static const double quiet_seconds = 1, bar_seconds = 0.1, longest_line_gap = 60;

/* What there is to say at one moment. */
typedef struct progress_reading {
    char place[2 * PART_SIZE], rate[PART_SIZE];
    double done;         /* 0 to 1, or negative if there is no known end */
    double seconds_left; /* negative if unknown */
} progress_reading;

progress_meter progress_start(const gol_team *team, bool asked, int64_t games) {
    REQUIRE(games >= 0);
    progress_meter meter = {.games = games};
    if (asked && gol_team_rank(team) == 0) {
        meter.style = PROGRESS_LINES;
    } else if (team == NULL && terminal_is_capable(STDERR_FILENO)) {
        meter.style = PROGRESS_BAR;
    }
    meter.started = meter.game_started = clock_seconds();
    meter.due = meter.started + quiet_seconds;
    return meter;
}

void progress_begin_game(progress_meter *meter, int64_t number, int64_t cells, int64_t first, int64_t last) {
    REQUIRE(number > 0 && cells >= 0 && first >= 0);
    if (meter->style != PROGRESS_NONE) {
        meter->games_done = number - 1;
        meter->cells = (double)cells;
        meter->first = first;
        meter->last = last;
        meter->game_started = clock_seconds();
    }
}

static void describe_rate(char text[PART_SIZE], double per_second, const char *unit) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", "P", "E"};
    size_t prefix = 0;
    for (; per_second >= 999.5 && prefix + 1 < sizeof prefixes / sizeof *prefixes; prefix++) {
        per_second /= 1000;
    }
    (void)snprintf(text, PART_SIZE, "%.3g%s %s/s", per_second, prefixes[prefix], unit);
}

static void describe_time_left(char text[PART_SIZE], double seconds) {
    const double day = 24 * 60 * 60;
    if (seconds < 0) {
        text[0] = '\0';
    } else if (seconds >= 2 * day) {
        (void)snprintf(text, PART_SIZE, ", %.3g days left", seconds / day);
    } else {
        const int whole = (int)ceil(seconds);
        (void)snprintf(text, PART_SIZE, ", %d:%02d:%02d left", whole / 3600, whole / 60 % 60, whole % 60);
    }
}

/* The bar gives way to the words, and the words to the edge of the window: a line that wrapped could not be redrawn. */
static void draw_bar(progress_meter *meter, const char *words, double done) {
    const int room = terminal_size_of(STDERR_FILENO).cols - 1;
    const int spare = room - (int)strlen(words) - (int)strlen("[] ");
    const int width = spare < BAR_WIDTH ? spare : BAR_WIDTH;
    char line[TEXT_SIZE + PART_SIZE];
    if (done >= 0 && width >= SHORTEST_BAR) {
        const int filled = (int)(done * width);
        (void)snprintf(line, sizeof line, "[%.*s%*s] %s", filled, "####################", width - filled, "", words);
    } else {
        (void)snprintf(line, sizeof line, "%s", words);
    }
    (void)fprintf(stderr, "\r%.*s\033[K", room, line);
    meter->drawn = true;
}

/* Lines come at ever longer gaps, so that a short job's log has some and a long one's few. */
static void show(progress_meter *meter, const progress_reading *reading, double now) {
    char left[PART_SIZE];
    describe_time_left(left, reading->seconds_left);
    char words[TEXT_SIZE + 4];
    (void)snprintf(words, sizeof words, "%s, %s%s", reading->place, reading->rate, left);
    if (meter->style == PROGRESS_LINES) {
        (void)fprintf(stderr, "gol: note: %s\n", words);
        meter->due = now + fmin(now - meter->started, longest_line_gap);
        return;
    }
    if (terminal_is_foreground(STDERR_FILENO)) {
        draw_bar(meter, words, reading->done);
    }
    meter->due = now + bar_seconds;
}

static void describe_game(char text[PART_SIZE], int64_t number, int64_t games) {
    if (games > 0) {
        (void)snprintf(text, PART_SIZE, "game %" PRId64 " of %" PRId64, number, games);
    } else {
        (void)snprintf(text, PART_SIZE, "game %" PRId64, number);
    }
}

void progress_generation(progress_meter *meter, int64_t generation) {
    const double now = meter->style != PROGRESS_NONE ? clock_seconds() : 0;
    /* A replay has nothing new to tell. */
    if (now <= meter->due || now <= meter->game_started || generation <= meter->first || generation > meter->last) {
        return;
    }
    const double rate = (double)(generation - meter->first) / (now - meter->game_started);
    progress_reading reading = {
        .done = (double)generation / (double)meter->last,
        .seconds_left = (double)(meter->last - generation) / rate,
    };
    char game[PART_SIZE] = "";
    if (meter->games > 1 || meter->games_done > 0) {
        describe_game(game, meter->games_done + 1, meter->games);
    }
    if (meter->games > 1) {
        reading.done = ((double)meter->games_done + reading.done) / (double)meter->games;
        reading.seconds_left = (now - meter->started) * (1 - reading.done) / reading.done;
    }
    (void)snprintf(reading.place, sizeof reading.place, "%s%sgeneration %" PRId64 " of %" PRId64, game,
                   game[0] != '\0' ? ", " : "", generation, meter->last);
    describe_rate(reading.rate, meter->cells > 0 ? rate * meter->cells : rate,
                  meter->cells > 0 ? "cells" : "generations");
    show(meter, &reading, now);
}

void progress_games(progress_meter *meter, int64_t done) {
    const double now = meter->style != PROGRESS_NONE ? clock_seconds() : 0;
    meter->games_done = done;
    if (now <= meter->due || done == 0) {
        return;
    }
    const double rate = (double)done / (now - meter->started);
    progress_reading reading = {.done = -1, .seconds_left = -1};
    if (meter->games >= done) {
        reading.done = (double)done / (double)meter->games;
        reading.seconds_left = (double)(meter->games - done) / rate;
    }
    describe_game(reading.place, done, meter->games);
    describe_rate(reading.rate, rate, "games");
    show(meter, &reading, now);
}

void progress_clear(progress_meter *meter) {
    INVARIANT(!meter->drawn || meter->style == PROGRESS_BAR);
    if (meter->drawn) {
        (void)fputs("\r\033[K", stderr);
        meter->drawn = false;
    }
}
