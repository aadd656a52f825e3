#include "cli/console/terminal.h"

#include "base/contract.h"
#include "base/error.h"
#include "base/files/output_file.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The bytes of one key arrive together; a longer wait means that Escape itself was pressed. */
static const double sequence_seconds = 0.05;

static const int caught_signals[TERMINAL_SIGNALS] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGTSTP};

/* The second screen, no cursor and no wrapping; and back. */
static const char take_screen[] = "\033[?1049h\033[?25l\033[?7l\033[2J";
static const char give_back_screen[] = "\033[0m\033[2J\033[H\033[?7h\033[?25h\033[?1049l";

static volatile sig_atomic_t recorded_signal; // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

/* A request to end outranks one to stop. */
static void record_signal(int number) {
    if (recorded_signal == 0 || recorded_signal == SIGTSTP) {
        recorded_signal = number;
    }
}

int terminal_take_signal(void) {
    const int number = recorded_signal;
    if (number != 0) {
        recorded_signal = 0;
    }
    return number;
}

/* Post: the variable's value; never NULL. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value != NULL ? value : "";
}

bool terminal_is_capable(int fd) { return isatty(fd) && strcmp(variable("TERM"), "dumb") != 0; }

bool terminal_is_foreground(int fd) {
    const pid_t foreground = tcgetpgrp(fd);
    return foreground <= 0 || foreground == getpgrp();
}

terminal_size terminal_size_of(int fd) {
    struct winsize size;
    if (ioctl(fd, TIOCGWINSZ, &size) != 0 || size.ws_row == 0 || size.ws_col == 0) {
        return (terminal_size){24, 80};
    }
    return (terminal_size){size.ws_row, size.ws_col};
}

/* By the locale's name: over ssh it describes the user's terminal, though it may not be installed here. */
static bool locale_is_utf8(void) {
    const char *locale = variable("LC_ALL");
    locale = locale[0] != '\0' ? locale : variable("LC_CTYPE");
    locale = locale[0] != '\0' ? locale : variable("LANG");
    return strcasestr(locale, "utf-8") != NULL || strcasestr(locale, "utf8") != NULL;
}

terminal_style terminal_style_from_environment(void) {
    terminal_style style = {.colours = COLOURS_256, .unicode = locale_is_utf8()};
    if (variable("NO_COLOR")[0] != '\0' || strncmp(variable("TERM"), "vt", 2) == 0) {
        style.colours = COLOURS_NONE;
    } else if (strcmp(variable("COLORTERM"), "truecolor") == 0 || strcmp(variable("COLORTERM"), "24bit") == 0) {
        style.colours = COLOURS_TRUE;
    }
    return style;
}

bool terminal_open(terminal_device *terminal) {
    const int shown = terminal_is_capable(STDOUT_FILENO) ? STDOUT_FILENO : STDERR_FILENO;
    *terminal = (terminal_device){.fd = -1};
    if (!terminal_is_capable(shown)) {
        return false;
    }
    terminal->fd = open("/dev/tty", O_RDWR | O_CLOEXEC);
    if (terminal->fd < 0) {
        terminal->fd = fcntl(shown, F_DUPFD_CLOEXEC, 0);
    }
    return terminal->fd >= 0;
}

void terminal_close(const terminal_device *terminal) {
    REQUIRE(!terminal->taken);
    (void)close(terminal->fd);
}

static gol_status fail_to(const char *action, gol_error *error) {
    return FAIL(error, GOL_IO_ERROR, "cannot %s the terminal: %s", action, strerror(errno));
}

static void catch_signals(terminal_device *terminal) {
    struct sigaction action = {.sa_handler = record_signal, .sa_flags = SA_RESTART};
    (void)sigfillset(&action.sa_mask);
    for (int i = 0; i < TERMINAL_SIGNALS; i++) {
        (void)sigaction(caught_signals[i], NULL, &terminal->saved_actions[i]);
        if (terminal->saved_actions[i].sa_handler != SIG_IGN) {
            (void)sigaction(caught_signals[i], &action, NULL);
        }
    }
}

gol_status terminal_take(terminal_device *terminal, gol_error *error) {
    REQUIRE(!terminal->taken);
    /* In the background, tcdrain stops us until `fg`; only then is the mode the one to give back. */
    if (tcdrain(terminal->fd) != 0 || tcgetattr(terminal->fd, &terminal->saved_mode) != 0) {
        return fail_to("use", error);
    }
    struct termios mode = terminal->saved_mode;
    mode.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    /* Ctrl-Z comes as a key, so that no other process of the job can wake the shell before we have tidied up. */
    mode.c_cc[VSUSP] = _POSIX_VDISABLE;
    catch_signals(terminal);
    terminal->taken = true;
    const gol_status status = tcsetattr(terminal->fd, TCSADRAIN, &mode) == 0
                                  ? terminal_write(terminal, take_screen, sizeof take_screen - 1, error)
                                  : fail_to("use", error);
    if (status != GOL_OK) {
        terminal_give_back(terminal);
    }
    return status;
}

void terminal_give_back(terminal_device *terminal) {
    if (!terminal->taken) {
        return;
    }
    /* These fail only on a terminal that is gone, and needs no restoring. */
    gol_error ignored;
    (void)terminal_write(terminal, give_back_screen, sizeof give_back_screen - 1, &ignored);
    (void)tcsetattr(terminal->fd, TCSADRAIN, &terminal->saved_mode);
    for (int i = 0; i < TERMINAL_SIGNALS; i++) {
        (void)sigaction(caught_signals[i], &terminal->saved_actions[i], NULL);
    }
    terminal->taken = false;
}

/* A byte at a time, so that what is typed after quitting is left for the shell. */
static gol_status read_byte(const terminal_device *terminal, double seconds, int *byte, gol_error *error) {
    *byte = KEY_NONE;
    struct pollfd input = {.fd = terminal->fd, .events = POLLIN};
    if (poll(&input, 1, (int)ceil(fmax(seconds, 0) * 1000)) <= 0) {
        return GOL_OK;
    }
    unsigned char value = 0;
    if (read(terminal->fd, &value, 1) != 1) {
        return FAIL(error, GOL_IO_ERROR, "the terminal was closed");
    }
    *byte = value;
    return GOL_OK;
}

gol_status terminal_read_key(const terminal_device *terminal, double seconds, int *key, gol_error *error) {
    REQUIRE(terminal->taken);
    gol_status status = read_byte(terminal, seconds, key, error);
    if (*key != KEY_ESCAPE) {
        return status;
    }
    int byte = KEY_NONE;
    status = read_byte(terminal, sequence_seconds, &byte, error);
    if (byte != '[' && byte != 'O') {
        *key = byte == KEY_NONE ? KEY_ESCAPE : byte;
        return status;
    }
    /* Parameters, such as those of Shift and an arrow, lie below '@'; the letter that follows names the key. */
    do {
        status = read_byte(terminal, sequence_seconds, &byte, error);
    } while (byte >= ' ' && byte < '@');
    *key = byte >= 'A' && byte <= 'D' ? KEY_UP + (byte - 'A') : KEY_NONE;
    return status;
}

gol_status terminal_write(const terminal_device *terminal, const char *text, size_t size, gol_error *error) {
    return write_whole(terminal->fd, -1, text, size) == size ? GOL_OK : fail_to("write to", error);
}
