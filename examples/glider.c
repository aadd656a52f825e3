/* Flies a glider round a torus until it is home again, and saves it if a file is named.
 *
 *     cc glider.c $(pkg-config --cflags --libs gol) -o glider && ./glider home.rle */
#include <gol/gol.h>

#include <inttypes.h>
#include <stdio.h>

static const gol_region corner = {.row = 0, .col = 0, .rows = 3, .cols = 3};
static const uint8_t glider[9] = {0, 1, 0, 0, 0, 1, 1, 1, 1};

static gol_status make_torus(gol_game **game, gol_error *error) {
    gol_config *config = NULL;
    const bool is_made = gol_config_new(NULL, &config, error) == GOL_OK &&
                         gol_config_set_size(config, 12, 10, error) == GOL_OK &&
                         gol_config_set(config, "edges", "wrap", error) == GOL_OK &&
                         gol_game_new(NULL, config, NULL, game, error) == GOL_OK;
    gol_config_free(config);
    return is_made ? GOL_OK : error->status;
}

static gol_status fly(gol_game *game, gol_error *error) {
    gol_outcome outcome = GOL_REACHED;
    uint8_t cells[9];
    if (gol_game_set_cells(game, corner, glider, error) != GOL_OK ||
        gol_game_advance(game, 1000, NULL, &outcome, error) != GOL_OK ||
        gol_game_get_cells(game, corner, cells, error) != GOL_OK) {
        return error->status;
    }
    gol_cycle cycle;
    if (gol_game_cycle(game, &cycle)) {
        printf("generation %" PRId64 " repeats generation %" PRId64 "\n", cycle.repeat, cycle.first);
    }
    for (int i = 0; i < 9; i++) {
        printf("%c%s", cells[i] == GOL_ALIVE ? '*' : '.', i % 3 == 2 ? "\n" : "");
    }
    return GOL_OK;
}

int main(int argc, char **argv) {
    gol_error error;
    gol_game *game = NULL;
    gol_status status = make_torus(&game, &error);
    if (status == GOL_OK) {
        status = fly(game, &error);
    }
    if (status == GOL_OK && argc > 1) {
        status = gol_game_save(game, argv[1], "Glider", 0, &error);
    }
    if (status != GOL_OK) {
        (void)fprintf(stderr, "glider: %s\n", error.message);
    }
    gol_game_free(game);
    return status == GOL_OK ? 0 : 1;
}
