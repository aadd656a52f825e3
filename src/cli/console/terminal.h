/* The user's terminal: taking it over and giving it back, its size, its keys, and the signals that come meanwhile. */
#ifndef GOL_CLI_CONSOLE_TERMINAL_H
#define GOL_CLI_CONSOLE_TERMINAL_H

#include <gol/status.h>

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <termios.h>

/* In characters. Invariant: both are positive. */
typedef struct terminal_size {
    int rows, cols;
} terminal_size;

typedef enum terminal_colours { COLOURS_NONE, COLOURS_256, COLOURS_TRUE } terminal_colours;

/* What the environment says that the terminal can show. */
typedef struct terminal_style {
    terminal_colours colours;
    bool unicode;
} terminal_style;

enum { TERMINAL_SIGNALS = 5 };

/* Invariant: `fd` is open; the saved mode and actions are those from before terminal_take. */
typedef struct terminal_device {
    int fd;
    bool taken;
    struct termios saved_mode;
    struct sigaction saved_actions[TERMINAL_SIGNALS];
} terminal_device;

/* A key is a byte, or one of these. */
enum { KEY_NONE = -1, KEY_ESCAPE = 27, KEY_UP = 256, KEY_DOWN, KEY_RIGHT, KEY_LEFT };

/* Whether `fd` is a terminal that can move its cursor. */
bool terminal_is_capable(int fd);

/* Whether we may draw on `fd`: false if it is the terminal of a shell that has put us in the background. */
bool terminal_is_foreground(int fd);

/* Its size now, or 24 by 80 if it has none. */
terminal_size terminal_size_of(int fd);

terminal_style terminal_style_from_environment(void);

/* Opens the terminal itself, so that standard input and output stay free for games and reports.
 * Post: false if neither standard output nor standard error is a capable terminal. */
bool terminal_open(terminal_device *terminal);

/* Closes it. Pre: it is not taken. */
void terminal_close(const terminal_device *terminal);

/* Takes it over: it shows an empty second screen, keys come one by one without echo, and signals that would end or stop
 * the process are only recorded. Pre: it is not taken. Post: after a failure nothing has changed. */
gol_status terminal_take(terminal_device *terminal, gol_error *error);

/* Restores the screen, the mode and the signals' actions to what they were before it was taken, if it was. */
void terminal_give_back(terminal_device *terminal);

/* Fetches the signal that was recorded since the last call, or 0. */
int terminal_take_signal(void);

/* Waits up to `seconds` for a key. Pre: it is taken. Post: *key is the next one, or KEY_NONE if none came. */
gol_status terminal_read_key(const terminal_device *terminal, double seconds, int *key, gol_error *error);

/* Writes all of the text, however long that takes. */
gol_status terminal_write(const terminal_device *terminal, const char *text, size_t size, gol_error *error);

#endif
