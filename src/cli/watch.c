/* The viewer's loop: keys, the pace of play, and when to draw. */
#include "cli/watch.h"

#include "base/clock.h"
#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "cli/terminal.h"
#include "cli/terminal_screen.h"
#include "cli/watch_frame.h"
#include "cli/watch_view.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

enum { CONTROL_L = 12, CONTROL_Z = 26, FIRST_SPEED = 3 };

/* Steps a second. A step ends at the next multiple of --every. */
static const double speeds[] = {1, 2, 5, 10, 20, 50, 100, 300, 1000, INFINITY};
enum { SPEEDS = sizeof speeds / sizeof *speeds };

static const double frame_seconds = 1.0 / 30;
static const double idle_seconds = 0.1;    /* between looks at the window's size and the signals */
static const double measure_seconds = 1.0; /* over which the speed is measured */

/* Invariant: `speed` is an index of `speeds`, and the terminal is taken only within watch_play. */
struct watch_viewer {
    terminal_device terminal;
    terminal_screen screen;
    int speed;
    bool paused;
    int ending_signal;
};

/* The watching of one game. Times are by clock_seconds. Invariant: `stride` is positive. */
typedef struct watch_session {
    watch_viewer *viewer;
    gol_game *game;
    game_pictures *pictures;
    const gol_observer *observer;
    watch_view view;
    watch_caption caption;
    watch_result result;
    bool ended, finishing, over;
    bool stale;        /* the screen is behind */
    int64_t stride;    /* the most generations to play between looks at the keys */
    int64_t step_to;   /* the generation that the step key has asked for */
    double play_due;   /* of the next step */
    double draw_due;   /* no frame before this, but for a key */
    double since_time; /* the speed is being measured from here */
    int64_t since_generation;
} watch_session;

gol_status watch_open(const gol_team *team, watch_viewer **viewer, gol_error *error) {
    *viewer = NULL;
    terminal_device terminal;
    if (team != NULL || !terminal_open(&terminal)) {
        return FAIL(error, GOL_BAD_ARGUMENT, "--watch needs a terminal, and %s; use --animate FILE.gif instead",
                    team != NULL ? "a launcher gives it none" : "this run has none that it can draw on");
    }
    *viewer = memory_zeroed(1, sizeof **viewer);
    if (*viewer == NULL) {
        terminal_close(&terminal);
        return FAIL_NO_MEMORY(error, "the view");
    }
    (*viewer)->terminal = terminal;
    (*viewer)->speed = FIRST_SPEED;
    screen_start(&(*viewer)->screen, terminal_style_from_environment());
    return GOL_OK;
}

void watch_close(watch_viewer *viewer) {
    if (viewer == NULL) {
        return;
    }
    const int ending_signal = viewer->ending_signal;
    terminal_close(&viewer->terminal);
    screen_free(&viewer->screen);
    memory_free(viewer);
    if (ending_signal != 0) {
        (void)raise(ending_signal);
    }
}

static watch_state state_of(const watch_session *session) {
    if (session->ended) {
        return WATCH_ENDED;
    }
    if (session->finishing) {
        return WATCH_FINISHING;
    }
    return session->viewer->paused || session->caption.help ? WATCH_PAUSED : WATCH_RUNNING;
}

static bool is_playing(const watch_session *session) {
    return state_of(session) == WATCH_RUNNING || state_of(session) == WATCH_FINISHING;
}

static bool is_stepping(const watch_session *session) {
    return !session->ended && gol_game_generation(session->game) < session->step_to;
}

/* Post: the generation that lies `steps` after `generation`, or the game's last if that comes first. */
static int64_t after_steps(const watch_session *session, int64_t generation, int64_t steps) {
    const int64_t every = session->pictures->every;
    const int64_t last = session->caption.last;
    return steps > last / every - generation / every ? last : (generation / every + steps) * every;
}

static double speed_of(const watch_session *session) {
    return session->finishing ? (double)INFINITY : speeds[session->viewer->speed];
}

static void restart_pace(watch_session *session) {
    session->since_time = clock_seconds();
    session->since_generation = gol_game_generation(session->game);
    session->play_due = session->since_time + 1 / speed_of(session);
    session->caption.reached = 0;
}

static void leave(watch_session *session, bool quit) {
    session->over = true;
    session->result.quit = quit;
    session->result.abandoned = !session->ended;
}

static gol_status play_to(watch_session *session, int64_t generation, gol_error *error) {
    gol_outcome outcome = GOL_REACHED;
    const gol_status status =
        pictures_play(session->pictures, session->game, generation, session->observer, &outcome, error);
    if (status != GOL_OK) {
        return status;
    }
    session->stale = true;
    session->ended = outcome == GOL_CYCLED || gol_game_generation(session->game) == session->caption.last;
    if (session->ended) {
        session->result.outcome = outcome == GOL_CYCLED ? GOL_CYCLED : GOL_REACHED;
    }
    session->over = session->ended ? session->finishing : outcome == GOL_PAUSED;
    return GOL_OK;
}

/* Post: the generation that the keys or the clock ask for, in whole steps; it may be the present one. */
static int64_t generation_owed(const watch_session *session, double now) {
    const int64_t generation = gol_game_generation(session->game);
    if (is_stepping(session)) {
        return session->step_to;
    }
    if (!is_playing(session) || now < session->play_due) {
        return generation;
    }
    const double most = (double)max64(1, session->stride / session->pictures->every);
    const double speed = speed_of(session);
    const double steps = isinf(speed) ? most : fmin(1 + (now - session->play_due) * speed, most);
    return after_steps(session, generation, (int64_t)steps);
}

static void measure_speed(watch_session *session, double now) {
    if (now - session->since_time >= measure_seconds) {
        const int64_t generation = gol_game_generation(session->game);
        session->caption.reached = (double)(generation - session->since_generation) / (now - session->since_time);
        session->since_time = now;
        session->since_generation = generation;
    }
}

/* Plays what is owed in strides that take about a frame, however large the grid. */
static gol_status keep_pace(watch_session *session, gol_error *error) {
    const double start = clock_seconds();
    const int64_t generation = gol_game_generation(session->game);
    const int64_t generations = min64(generation_owed(session, start) - generation, session->stride);
    if (generations == 0) {
        return GOL_OK;
    }
    const gol_status status = play_to(session, generation + generations, error);

    const double now = clock_seconds();
    if (now - start > 2 * frame_seconds) {
        session->stride = max64(1, generations / 2);
    } else if (now - start < frame_seconds / 2) {
        session->stride = max64(session->stride, min64(2 * generations, INT32_MAX));
    }
    const double steps = (double)generations / (double)session->pictures->every;
    /* Time that a slow game has lost is not made up later. */
    session->play_due = fmax(session->play_due + steps / speed_of(session), now - idle_seconds);
    measure_speed(session, now);
    return status;
}

static gol_status draw_if_due(watch_session *session, gol_error *error) {
    watch_viewer *viewer = session->viewer;
    const terminal_size size = terminal_size_of(viewer->terminal.fd);
    const bool resized = size.rows != viewer->screen.size.rows || size.cols != viewer->screen.size.cols;
    const double start = clock_seconds();
    if (!resized && (!session->stale || start < session->draw_due)) {
        return GOL_OK;
    }
    session->caption.state = state_of(session);
    session->caption.speed = speed_of(session) * (double)session->pictures->every;
    gol_status status = screen_begin_frame(&viewer->screen, size, error);
    if (status == GOL_OK) {
        status = watch_draw_frame(&viewer->screen, session->game, &session->view, &session->caption, error);
    }
    if (status == GOL_OK) {
        status = screen_show(&viewer->screen, &viewer->terminal, error);
    }
    /* A huge grid or a slow line gets fewer frames, so that drawing takes at most half of the time. */
    session->draw_due = start + fmax(frame_seconds, 2 * (clock_seconds() - start));
    session->stale = false;
    return status;
}

/* `target` is as for kill: Ctrl-Z stops the whole job, as it would have without us. */
static gol_status suspend(watch_session *session, pid_t target, gol_error *error) {
    terminal_give_back(&session->viewer->terminal);
    (void)kill(target, SIGTSTP);
    screen_forget(&session->viewer->screen);
    const gol_status status = terminal_take(&session->viewer->terminal, error);
    restart_pace(session);
    session->stale = true;
    return status;
}

/* Post: whether `key` was one that moves the view. */
static bool move_view(watch_view *view, int key) {
    switch (key) {
    case KEY_UP:
    case 'k':
        view_pan(view, -1, 0);
        return true;
    case KEY_DOWN:
    case 'j':
        view_pan(view, 1, 0);
        return true;
    case KEY_LEFT:
    case 'h':
        view_pan(view, 0, -1);
        return true;
    case KEY_RIGHT:
    case 'l':
        view_pan(view, 0, 1);
        return true;
    case 'i':
        view_zoom_in(view);
        return true;
    case 'o':
        view_zoom_out(view);
        return true;
    case 'f':
        view_fit(view);
        return true;
    default:
        return false;
    }
}

/* A game is played to its end before the next is shown, so that its report is the one it always has. */
static void go_to_next(watch_session *session) {
    if (session->ended || session->finishing) {
        leave(session, false);
    }
    session->finishing = true;
}

static gol_status obey_key(watch_session *session, int key, gol_error *error) {
    watch_viewer *viewer = session->viewer;
    const bool had_help = session->caption.help;
    session->caption.help = key == '?' && !had_help;
    session->stale = true;
    session->draw_due = 0;
    if (move_view(&session->view, key)) {
        return GOL_OK;
    }
    switch (key) {
    case ' ':
    case 'p':
        viewer->paused = session->finishing || !viewer->paused;
        session->finishing = false;
        break;
    case 's':
    case '.':
        viewer->paused = true;
        session->finishing = false;
        session->step_to = after_steps(session, max64(session->step_to, gol_game_generation(session->game)), 1);
        break;
    case '+':
    case '=':
        viewer->speed = (int)min64(viewer->speed + 1, SPEEDS - 1);
        break;
    case '-':
        viewer->speed = (int)max64(viewer->speed - 1, 0);
        break;
    case 'n':
        go_to_next(session);
        break;
    case 'q':
        leave(session, true);
        break;
    case CONTROL_L:
        screen_forget(&viewer->screen);
        break;
    case CONTROL_Z:
        return suspend(session, 0, error);
    default:
        break;
    }
    restart_pace(session);
    return GOL_OK;
}

static double seconds_to_wait(const watch_session *session) {
    const double now = clock_seconds();
    double seconds = is_stepping(session) ? 0 : idle_seconds;
    if (is_playing(session)) {
        seconds = fmin(seconds, session->play_due - now);
    }
    return session->stale ? fmin(seconds, session->draw_due - now) : seconds;
}

/* All keys that wait are obeyed before the next frame, so that one held down builds up no backlog. */
static gol_status obey_keys(watch_session *session, gol_error *error) {
    double seconds = seconds_to_wait(session);
    while (!session->over) {
        int key = KEY_NONE;
        gol_status status = terminal_read_key(&session->viewer->terminal, seconds, &key, error);
        if (status == GOL_OK && key != KEY_NONE) {
            status = obey_key(session, key, error);
        }
        if (status != GOL_OK || key == KEY_NONE) {
            return status;
        }
        seconds = 0;
    }
    return GOL_OK;
}

/* Pre: the terminal was given back. A handler of the caller's gets the signal now; one that would end the process
 * waits for watch_close, so that files are closed first. */
static void pass_on_signal(watch_session *session, int number) {
    struct sigaction action;
    if (number == SIGTSTP || (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_DFL)) {
        (void)raise(number);
    } else {
        session->viewer->ending_signal = number;
        leave(session, true);
    }
}

static gol_status run(watch_session *session, gol_error *error) {
    gol_status status = terminal_take(&session->viewer->terminal, error);
    int number = 0;
    while (status == GOL_OK && !session->over && number == 0) {
        status = draw_if_due(session, error);
        if (status == GOL_OK) {
            status = obey_keys(session, error);
        }
        if (status == GOL_OK && !session->over) {
            status = keep_pace(session, error);
        }
        number = terminal_take_signal();
        if (number == SIGTSTP) {
            status = status == GOL_OK ? suspend(session, getpid(), error) : status;
            number = 0;
        }
    }
    terminal_give_back(&session->viewer->terminal);
    number = number != 0 ? number : terminal_take_signal();
    if (number != 0) {
        pass_on_signal(session, number);
    }
    return status;
}

gol_status watch_play(watch_viewer *viewer, gol_game *game, const char *title, int64_t last, game_pictures *pictures,
                      const gol_observer *observer, watch_result *result, gol_error *error) {
    REQUIRE(last >= gol_game_generation(game) && pictures->every > 0);
    const gol_setup *setup = gol_game_setup(game);
    watch_session session = {
        .viewer = viewer,
        .game = game,
        .pictures = pictures,
        .observer = observer,
        .view = view_start(setup->rows, setup->cols),
        .caption = {.title = title, .last = last},
        .result = {.outcome = GOL_PAUSED},
        .stride = 1,
    };
    watch_size_view(&session.view, game, terminal_size_of(viewer->terminal.fd));
    view_focus(&session.view, pictures->region);
    screen_forget(&viewer->screen);
    /* No generations, to learn whether the game has any left. */
    gol_status status = play_to(&session, gol_game_generation(game), error);
    if (status == GOL_OK) {
        restart_pace(&session);
        status = run(&session, error);
    }
    *result = session.result;
    ENSURE(!viewer->terminal.taken && (!result->abandoned || result->outcome == GOL_PAUSED));
    return status;
}
