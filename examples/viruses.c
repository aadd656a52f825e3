/* Lets viruses walk through a soup of the extended game, and counts the cells as it goes.
 *
 *     cc viruses.c $(pkg-config --cflags --libs gol) -o viruses && ./viruses */
#include <gol/gol.h>

#include <inttypes.h>
#include <stdio.h>

static const char *const settings[][2] = {
    {"rule", "extended"}, {"size", "256x256"}, {"edges", "wrap"},
    {"soup", "true"},     {"viruses", "100"},  {"virus_move", "walk"},
};

static gol_status make_game(gol_game **game, gol_error *error) {
    gol_config *config = NULL;
    gol_status status = gol_config_new(NULL, &config, error);
    for (size_t i = 0; status == GOL_OK && i < sizeof settings / sizeof *settings; i++) {
        status = gol_config_set(config, settings[i][0], settings[i][1], error);
    }
    if (status == GOL_OK) {
        status = gol_game_new(NULL, config, NULL, game, error);
    }
    gol_config_free(config); /* the game has its own copy */
    return status;
}

static gol_status show(gol_game *game, int64_t generation, gol_error *error) {
    gol_outcome outcome = GOL_REACHED;
    int64_t counts[GOL_MAX_STATES];
    if (gol_game_advance(game, generation, NULL, &outcome, error) != GOL_OK ||
        gol_game_count(game, counts, error) != GOL_OK) {
        return error->status;
    }
    int64_t row = 0;
    int64_t col = 0;
    gol_game_virus(game, 0, &row, &col);
    printf("generation %" PRId64 ": %" PRId64 " living, %" PRId64 " infected, virus 0 at %" PRId64 ",%" PRId64 "\n",
           generation, counts[0], counts[GOL_INFECTED], row, col);
    return GOL_OK;
}

int main(void) {
    gol_error error;
    gol_game *game = NULL;
    gol_status status = make_game(&game, &error);
    for (int64_t generation = 100; status == GOL_OK && generation <= 300; generation += 100) {
        status = show(game, generation, &error);
    }
    if (status != GOL_OK) {
        (void)fprintf(stderr, "viruses: %s\n", error.message);
    }
    gol_game_free(game);
    return status == GOL_OK ? 0 : 1;
}
