/* A game's life, and what can be asked of it without playing. */
#include "sim/game.h"

#include "base/clock.h"
#include "base/contract.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/system/machine.h"
#include "sim/plan.h"
#include "sim/start.h"

bool game_is_valid(const gol_game *game) {
    const cycle_search *const search = &game->search;
    const bool history_fits =
        !game_is_root(game) || search->state == CYCLE_PROVEN || search->history.count == search->checked + 1;
    const bool cycle_fits =
        search->state == CYCLE_NONE ||
        (search->cycle.repeat == search->checked && search->cycle.first >= 0 && search->cycle.first < search->checked);
    return (game->stripe != NULL) == (game->spec.rows > 0) && game->generation[SLOT_LIVE] >= 0 &&
           search->checked <= game->played && history_fits && cycle_fits &&
           (!game->config.cycle_check || game_can_rewind(game)) && (!game->spec.is_thrifty || game->look_back == 0);
}

void game_start_afresh(gol_game *game) {
    for (int slot = 0; slot < SLOTS; slot++) {
        game->generation[slot] = slot == SLOT_LIVE ? 0 : NO_GENERATION;
    }
    if (game_can_rewind(game) && !game->config.soup) {
        stripe_copy(game->stripe, SLOT_ORIGIN, SLOT_LIVE);
        game->generation[SLOT_ORIGIN] = 0;
    }
    game->played = 0;
    game->may_leave = game->config.plane ? game->reach + 1 : INT64_MAX;
    game->costs = (arrangement_costs){0};
    game->search.checked = NO_GENERATION;
    game->search.thorough_from = stripe_has_sample(&game->spec) ? INT64_MAX : 0;
    game->search.state = CYCLE_NONE;
    history_truncate(&game->search.history, 0);
    game->settling.count = game->settling.looked = 0;
    game->settling.periodic_from = NO_GENERATION;
    ENSURE(game_is_valid(game));
}

bool game_sow(gol_game *game) {
    REQUIRE(game->config.soup);
    return stripe_sow(game->stripe, soup_recipe_of(&game->config),
                      game_cells_in(game, config_soup_region(&game->config)).within);
}

gol_status game_agree_on_memory(const gol_game *game, bool ok, const char *purpose, gol_error *error) {
    return gol_team_agree(game->team, ok ? GOL_OK : FAIL_NO_MEMORY(error, purpose), error);
}

bool game_make_parts(gol_game *game) {
    const stripe_spec *const spec = &game->spec;
    if (spec->rows > 0) {
        game->stripe = stripe_create(spec);
        if (game->stripe == NULL) {
            return false;
        }
    }
    if (spec->rows > 0 && spec->rows < spec->grid_rows) {
        game->exchange = comm_exchange_create(game->team, SIDES, stripe_halo_size(spec));
        if (game->exchange == NULL) {
            return false;
        }
    }
    return swarm_create(&game->swarm, game->team, &game->split, &game->config, spec, stripe_threads(game->stripe));
}

void game_free_parts(gol_game *game) {
    swarm_free(&game->swarm);
    comm_exchange_free(game->exchange);
    stripe_free(game->stripe);
}

/* A game that grows starts its threads once it has work for them. Under a limit on the process their stacks might then
 * not fit, which OpenMP answers by ending it. Post: returns how many there are to be; they are started if need be. */
static int start_threads_early(const stripe_spec *spec) {
    enum { STACK_SIZE = 8 << 20, MOST_PART = 4 };
    const bool may_grow = spec->threads > 1 && !spec->is_dense && (stripe_can_rearrange(spec) || spec->is_slight);
    const uint64_t room = may_grow ? machine_process_memory() : UINT64_MAX;
    int started = 0;
    if (room == UINT64_MAX) {
        return spec->threads;
    }
#pragma omp parallel num_threads((int)size_min((uint64_t)spec->threads, 1 + room / MOST_PART / STACK_SIZE)) reduction(+ : started)
    started++;
    return started;
}

/* Post: a game at generation 0, or NULL if memory is short. */
static gol_game *make_game(const gol_team *team, const gol_config *config, const gol_tuning *tuning,
                           const stripe_spec *spec, bool is_restored) {
    const int ranks = gol_team_size(team);
    gol_game *const game = memory_resize(NULL, 1, sizeof *game + (size_t)(ranks + 1) * sizeof *game->first_rows);
    if (game == NULL) {
        return NULL;
    }
    *game = (gol_game){.team = team,
                       .config = *config,
                       .look_back = spec->is_thrifty ? 0 : tuning->look_back,
                       .may_seek = tuning->look_back > 0,
                       .spec = *spec,
                       .timed = tuning->timed};
    game->spec.rule = &game->config.rule;
    game->spec.threads = start_threads_early(spec);
    game->split = plan_partition(config, ranks, game->first_rows);
    game->origin = plan_origin(config);
    game->reach = GOL_PLANE_REACH;
    game->search.key_mask = UINT64_MAX;
    game->reporting = NO_GENERATION;
    game->is_blank = !config->soup && !is_restored;
    const double start = game_clock(game);
    if (!game_make_parts(game) || (config->soup && !is_restored && !game_sow(game))) {
        gol_game_free(game);
        return NULL;
    }
    game_start_afresh(game);
    if (spec->is_slight && config->cycle_check && game_is_root(game)) {
        enum { USUAL_LIFESPAN = 2048 }; /* its generations cost so little that a history which grows would show */
        (void)history_reserve(&game->search.history, USUAL_LIFESPAN);
    }
    game_charge(game, GOL_PHASE_IO, start);
    return game;
}

gol_status game_create(const gol_team *team, const gol_config *config, const gol_tuning *tuning, bool is_restored,
                       gol_game **game, gol_error *error) {
    *game = NULL;
    gol_tuning chosen = tuning != NULL ? *tuning : (gol_tuning){0};
    chosen.threads = chosen.threads != 0 ? chosen.threads : gol_team_threads(team);
    stripe_spec spec = {0};
    gol_config settled = *config;
    gol_status status = plan_stripe(&settled, &chosen, gol_team_size(team), gol_team_rank(team), &spec, error);
    status = gol_team_agree(team, status, error);
    if (status == GOL_OK) {
        status = start_check(team, &settled, &spec, error);
    }
    if (status != GOL_OK) {
        return status;
    }
    gol_game *const made = make_game(team, &settled, &chosen, &spec, is_restored);
    status = gol_team_agree(team, made != NULL ? GOL_OK : FAIL_NO_MEMORY(error, "the grid"), error);
    if (status != GOL_OK) {
        gol_game_free(made);
        return status;
    }
    *game = made;
    return GOL_OK;
}

gol_status gol_game_new(const gol_team *team, const gol_config *config, const gol_tuning *tuning, gol_game **game,
                        gol_error *error) {
    REQUIRE(config != NULL && game != NULL && error != NULL);
    return game_create(team, config, tuning, false, game, error);
}

void gol_game_free(gol_game *game) {
    if (game == NULL) {
        return;
    }
    history_free(&game->search.history);
    memory_free(game->settling.populations);
    game_free_parts(game);
    memory_free(game);
}

const gol_config *gol_game_config(const gol_game *game) {
    REQUIRE(game != NULL);
    return &game->config;
}

const gol_team *gol_game_team(const gol_game *game) {
    REQUIRE(game != NULL);
    return game->team;
}

int64_t gol_game_generation(const gol_game *game) {
    REQUIRE(game != NULL);
    return game->reporting != NO_GENERATION ? game->reporting : game->generation[SLOT_LIVE];
}

bool gol_game_cycle(const gol_game *game, gol_cycle *cycle) {
    REQUIRE(game != NULL && cycle != NULL);
    if (game->search.state == CYCLE_PROVEN) {
        *cycle = game->search.cycle;
    }
    return game->search.state == CYCLE_PROVEN;
}

bool gol_game_is_over(const gol_game *game) {
    REQUIRE(game != NULL);
    return game->search.state == CYCLE_PROVEN || game->settling.periodic_from != NO_GENERATION;
}

void gol_game_virus(const gol_game *game, uint32_t virus, int64_t *row, int64_t *col) {
    REQUIRE(game != NULL && virus < game->config.viruses && row != NULL && col != NULL);
    const virus_place place = swarm_find(&game->swarm, virus, game->generation[SLOT_LIVE], gol_game_generation(game));
    *row = place.row;
    *col = place.col;
}

double game_clock(const gol_game *game) { return game->timed ? clock_seconds() : 0; }

void game_charge(gol_game *game, gol_phase phase, double start) { game->seconds[phase] += game_clock(game) - start; }
