/* A user's program for release 1.0.0. It calls every function of that library, and the root prints what they answer.
 * With an argument it starts MPI itself. It stands for programs that cannot be edited, so never adapt it to a change.
 */
#include <gol/gol.h>
#include <gol/mpi.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define SAY(...) (void)(is_root && printf(__VA_ARGS__))
#define TRY(call) report(#call, call)
#define MUST(call) (void)(TRY(call) || fail())

enum { ROWS = 70, COLS = 130 };

static bool is_root;
static gol_error error;

static bool report(const char *call, gol_status status) {
    SAY("%s: %d %s\n", call, status, status == GOL_OK ? "" : error.message);
    return status == GOL_OK;
}

static bool fail(void) {
    (void)fprintf(stderr, "client: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static void show_rule(gol_rule rule) {
    char name[GOL_RULE_NAME_SIZE];
    gol_rule_name(rule, name);
    SAY("rule %s: %d %d %d %d, %d planes, life %d\n", name, rule.kind, rule.birth, rule.survival, rule.old_cycles,
        gol_rule_planes(rule), gol_rule_equals(rule, gol_rule_life()));
}

static void show_setup(const gol_setup *s) {
    show_rule(s->rule);
    SAY("setup %" PRId64 "x%" PRId64 " %d %" PRIu64 " %" PRIu32 " %d %d %d %g\n", s->rows, s->cols, s->edges, s->seed,
        s->viruses, s->virus_move, s->cycle_check, s->soup, s->density);
}

static void show_counts(int64_t generation, const gol_counts *c) {
    SAY("generation %" PRId64 ": %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\n", generation,
        c->population, c->young, c->middle_aged, c->old, c->infected);
}

static void show_bytes(const uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        SAY("%02x", bytes[i]);
    }
    SAY("\n");
}

static void show_game(gol_game *game) {
    gol_counts counts;
    uint64_t checksum = 0;
    gol_cycle cycle;
    MUST(gol_game_census(game, &counts, &checksum, &error));
    show_counts(gol_game_generation(game), &counts);
    SAY("checksum %016" PRIx64 "\n", checksum);
    if (gol_game_cycle(game, &cycle)) {
        SAY("cycle %" PRId64 " %" PRId64 "\n", cycle.first, cycle.repeat);
    }
    for (uint32_t virus = 0; virus < gol_game_setup(game)->viruses; virus++) {
        int64_t row = 0;
        int64_t col = 0;
        gol_game_virus(game, virus, &row, &col);
        SAY("virus at %" PRId64 ",%" PRId64 "\n", row, col);
    }
}

static void play(gol_game *game, int64_t last, const gol_observer *observer) {
    gol_outcome outcome = GOL_REACHED;
    MUST(gol_game_play(game, last, observer, &outcome, &error));
    SAY("outcome %d\n", outcome);
    show_game(game);
}

static gol_status counted(void *context, int64_t generation, const gol_counts *counts, gol_error *failure) {
    (void)context, (void)failure;
    show_counts(generation, counts);
    return GOL_OK;
}

static bool wants_pause(void *context, int64_t generation) { return generation >= *(const int64_t *)context; }

static gol_status draw(void *context, const gol_rows *rows, gol_error *failure) {
    static char text[ROWS * (COLS + 3)];
    (void)context, (void)failure;
    SAY("%.*s", (int)gol_rows_draw(rows, text), text);
    return GOL_OK;
}

static gol_status refuse(void *context, const gol_rows *rows, gol_error *failure) {
    (void)context, (void)rows;
    *failure = (gol_error){GOL_IO_ERROR, "the caller's own failure"};
    return failure->status;
}

static gol_status fill(void *context, const gol_rows *rows, gol_error *failure) {
    (void)failure;
    for (int64_t row = 0; row < rows->count; row++) {
        for (int64_t word = 0; word + 1 < gol_row_words(rows->cols); word++) {
            gol_rows_plane(rows, row, 0)[word] = *(const uint64_t *)context * (uint64_t)(rows->first + row + word);
        }
    }
    return GOL_OK;
}

static void notify(void *context, gol_notice kind, const char *message) {
    SAY("%s %d: %s\n", (const char *)context, kind, message);
}

static void count_wait(void *context) { ++*(int *)context; }

static void use_rules(void) {
    static const char *const texts[] = {"life", "23/36", "B2/S:T80,60", "extended:P7,9", "B9/S", "B3/S23:K4,4", ""};
    for (size_t i = 0; i < COUNT(texts); i++) {
        gol_rule_spec spec;
        if (TRY(gol_rule_parse(texts[i], &spec, &error))) {
            show_rule(spec.rule);
            SAY("grid %" PRId64 "x%" PRId64 " %d\n", spec.has_grid ? spec.rows : 0, spec.has_grid ? spec.cols : 0,
                spec.has_grid && spec.edges == GOL_EDGES_WRAP);
        }
    }
    SAY("valid %d %d\n", gol_rule_is_valid(gol_rule_extended()), gol_rule_is_valid((gol_rule){.birth = 512}));
}

static void use_facts(void) {
    SAY("version %.2s, %s\n", gol_version(), gol_mpi_version());
    SAY("kernel %s %d %d %d\n", gol_kernel_name(0), gol_kernel_name(-1) == NULL, gol_kernel_is_usable("portable"),
        gol_kernel_is_usable("nonsense"));
    for (int pixel = 0; pixel < GOL_PALETTE_SIZE; pixel++) {
        const gol_colour colour = gol_pixel_colour((uint8_t)pixel);
        SAY("%02x%02x%02x\n", colour.red, colour.green, colour.blue);
    }
    const gol_setup setup = gol_setup_default(1000, 3000);
    show_setup(&setup);
    for (int rank = 0; rank <= 3; rank++) {
        gol_plan plan;
        if (TRY(gol_plan_rank(&setup, NULL, 3, rank, &plan, &error))) {
            SAY("plan %" PRId64 " %" PRId64 " %d\n", plan.first_row, plan.rows, plan.memory >= 333 * 3000 / 8);
        }
    }
    SAY("a checkpoint holds a grid: %d\n", gol_checkpoint_size(&setup, 100) >= 1000 * 3000 / 8);
}

static void use_team(const gol_team *team) {
    const int last = gol_team_size(team) - 1;
    int number = 100 + gol_team_rank(team);
    if (last > 0 && gol_team_rank(team) == last) {
        gol_team_send(team, 0, &number, sizeof number);
    } else if (last > 0 && is_root) {
        gol_team_receive(team, last, &number, sizeof number);
    }
    gol_team_broadcast(team, &number, sizeof number);
    error.status = gol_team_rank(team) == last ? GOL_UNSUPPORTED : GOL_OK;
    (void)snprintf(error.message, sizeof error.message, "rank %d has %d", gol_team_rank(team), number);
    TRY(gol_team_agree(team, error.status, &error));
    SAY("%d ranks of %d threads\n", last + 1, gol_team_threads(team));
}

static void use_cells(gol_game *game) {
    static const uint8_t glider[] = {0, 1, 0, 0, 0, 1, 1, 1, 1};
    static const uint8_t no_state[] = {8};
    uint8_t bytes[40 * 9] = {0};
    MUST(gol_game_get_cells(game, (gol_region){15, 60, 40, 9}, bytes, &error));
    show_bytes(bytes, sizeof bytes);
    MUST(gol_game_get_pixels(game, (gol_region){1, 2, 63, 120}, 7, bytes, &error));
    show_bytes(bytes, sizeof bytes);
    MUST(gol_game_export(game, draw, NULL, &error));
    TRY(gol_game_export(game, refuse, NULL, &error));
    TRY(gol_game_get_cells(game, (gol_region){ROWS, 0, 1, 1}, bytes, &error));
    TRY(gol_game_get_pixels(game, (gol_region){0, 0, 1, 1}, 0, bytes, &error));
    TRY(gol_game_set_cells(game, (gol_region){0, 0, 1, 1}, no_state, &error));
    MUST(gol_game_set_cells(game, (gol_region){34, 62, 3, 3}, glider, &error));
    show_setup(gol_game_setup(game));
    play(game, 5, NULL);
}

static void use_pictures(gol_game *game, const char *stem) {
    const gol_region corner = {3, 4, 20, 30};
    char path[64];
    gol_animation *animation = NULL;
    TRY(gol_image_check("a.gif", &error));
    TRY(gol_animation_check("missing/a.gif", &error));
    (void)snprintf(path, sizeof path, "%s.png", stem);
    MUST(gol_game_save_image(game, path, NULL, &error));
    MUST(gol_animation_open(game, "discarded.gif", NULL, &animation, &error));
    gol_animation_discard(animation);
    MUST(gol_animation_open(game, "empty.gif", NULL, &animation, &error));
    TRY(gol_animation_commit(animation, &error));
    (void)snprintf(path, sizeof path, "%s.gif", stem);
    MUST(gol_animation_open(game, path, &corner, &animation, &error));
    for (int frame = 0; frame < 2; frame++) {
        MUST(gol_animation_add_frame(animation, &error));
        play(game, gol_game_generation(game) + 1, NULL);
    }
    MUST(gol_animation_commit(animation, &error));
}

/* The root reads the file, and the team plays it. */
static void read_back(const gol_team *team, const char *path, const gol_read_options *options) {
    gol_reader *reader = NULL;
    gol_heading heading = {0};
    bool found = false;
    int waits = 0;
    if (is_root) {
        MUST(gol_reader_open(path, options, &reader, &error));
        gol_reader_on_wait(reader, count_wait, &waits);
        MUST(gol_reader_next(reader, 7, &heading, &found, &error));
        SAY("found %d: %s %d %" PRId64 " %" PRId64 "\n", found, heading.title, heading.is_pattern,
            heading.file_generation, heading.line);
    }
    gol_team_broadcast(team, &heading, sizeof heading);
    gol_setup setup = gol_setup_default(heading.rows, heading.cols);
    setup.rule = heading.rule;
    setup.edges = heading.edges;
    show_setup(&setup);
    gol_game *game = NULL;
    MUST(gol_game_create(team, &setup, NULL, &game, &error));
    MUST(gol_game_load(game, gol_reader_rows, reader, &error));
    play(game, 3, NULL);
    gol_game_free(game);
    if (is_root) {
        MUST(gol_reader_next(reader, 8, &heading, &found, &error));
        SAY("found %d after %d waits\n", found, waits);
    }
    gol_reader_close(reader);
}

static void use_files(gol_game *game, const char *stem) {
    static const char *const extensions[] = {"rle", "rle.gz", "cells", "txt"};
    const gol_setup *const setup = gol_game_setup(game);
    const gol_read_options options = {
        .has_rule = true, .rule.rule = setup->rule, .has_edges = true, .notify = notify, .context = "notice"};
    for (size_t i = 0; i < COUNT(extensions); i++) {
        char path[64];
        (void)snprintf(path, sizeof path, "%s.%s", stem, extensions[i]);
        const char *const loss = gol_save_loses(path, setup);
        SAY("%s loses %s\n", path, loss == NULL ? "nothing" : loss);
        MUST(gol_game_save(game, path, i % 2 == 0 ? "A title" : NULL, 1000, &error));
        read_back(gol_game_team(game), path, i == 0 ? NULL : &options);
    }
    gol_reader *reader = NULL;
    TRY(gol_reader_open("missing.rle", NULL, &reader, &error));
    TRY(gol_save_check("a.mc", &error));
    TRY(gol_game_save(game, "missing/a.rle", NULL, 0, &error));
}

static void use_checkpoint(gol_game *game, uint64_t *start) {
    const gol_team *const team = gol_game_team(game);
    const gol_memo memo = {"A title", 12, 90, GOL_LAST_ALL, GOL_REPORT_JSON};
    MUST(gol_checkpoint_check(team, "game.ckpt", &error));
    TRY(gol_game_checkpoint(game, "game.ckpt", &(gol_memo){.title = "two\nlines"}, &error));
    MUST(gol_game_checkpoint(game, "game.ckpt", &memo, &error));

    gol_checkpoint *checkpoint = NULL;
    TRY(gol_checkpoint_open("missing.ckpt", &checkpoint, &error));
    MUST(gol_checkpoint_open("game.ckpt", &checkpoint, &error));
    const gol_memo *const kept = gol_checkpoint_memo(checkpoint);
    SAY("memo %s %" PRId64 " %" PRId64 " %" PRId64 " %d, played %" PRId64 "\n", kept->title, kept->file_generation,
        kept->generations, kept->last, kept->format, gol_checkpoint_played(checkpoint));
    show_setup(gol_checkpoint_setup(checkpoint));
    for (int other = 0; start != NULL && other < 2; other++, ++*start) {
        bool same = false;
        MUST(gol_checkpoint_starts_as(checkpoint, fill, start, &same, &error));
        SAY("same %d\n", same);
    }
    gol_checkpoint_close(checkpoint);

    gol_game *restored = NULL;
    MUST(gol_game_restore(team, "game.ckpt", NULL, &restored, &error));
    play(restored, 90, NULL);
    gol_game_free(restored);
}

static void use_game(const gol_team *team, const gol_setup *setup, const char *stem) {
    const gol_tuning tuning = {.threads = 2, .kernel = "portable", .look_back = 5, .timed = true};
    uint64_t start = UINT64_C(0x9e3779b97f4a7c15);
    int64_t pause_at = 1;
    gol_game *game = NULL;
    MUST(gol_game_create(team, setup, &tuning, &game, &error));
    if (!setup->soup) {
        MUST(gol_game_load(game, fill, &start, &error));
    }
    show_setup(gol_game_setup(game));
    SAY("kernel %s on %d threads\n", gol_game_kernel(game), gol_game_threads(game));

    /* Where a pause falls is the library's choice. */
    gol_outcome outcome = GOL_REACHED;
    MUST(gol_game_play(game, 40, &(gol_observer){&pause_at, NULL, wants_pause}, &outcome, &error));
    SAY("outcome %d\n", outcome);
    play(game, 40, NULL);
    play(game, 60, &(gol_observer){.counted = counted});
    MUST(gol_game_seek(game, 17, &error));
    show_game(game);
    TRY(gol_game_seek(game, 61, &error));
    TRY(gol_game_play(game, -1, NULL, &outcome, &error));
    const gol_time time = gol_game_time(game, GOL_PHASE_COMPUTE);
    SAY("time is in order: %d\n", 0 <= time.min && time.min <= time.max && time.mean > 0);

    use_checkpoint(game, setup->soup ? NULL : &start);
    use_files(game, stem);
    use_pictures(game, stem);
    use_cells(game);
    gol_game_free(game);
}

static void use_games(const gol_team *team) {
    gol_setup setup = gol_setup_default(ROWS, COLS);
    use_game(team, &setup, "life");
    setup.soup = true;
    setup.density = 0.3;
    setup.edges = GOL_EDGES_WRAP;
    setup.rule.birth |= 1 << 6;
    use_game(team, &setup, "highlife");
    setup.rule = gol_rule_extended();
    setup.seed = UINT64_MAX;
    setup.viruses = 4;
    setup.virus_move = GOL_VIRUS_WALK;
    use_game(team, &setup, "extended");

    gol_game *game = NULL;
    setup.rule = gol_rule_life();
    TRY(gol_game_create(team, &setup, NULL, &game, &error));
    setup = gol_setup_default(0, 12);
    TRY(gol_game_create(team, &setup, NULL, &game, &error));
    setup.rows = 12;
    setup.soup = true;
    TRY(gol_game_create(team, &setup, &(gol_tuning){.kernel = "nonsense"}, &game, &error));
    TRY(gol_game_restore(team, "life.rle", NULL, &game, &error));
    MUST(gol_game_create(team, &setup, NULL, &game, &error));
    play(game, 5000, NULL);
    TRY(gol_game_seek(game, 0, &error));
    TRY(gol_game_load(game, refuse, NULL, &error));
    gol_game_free(game);
}

int main(int argc, char **argv) {
    const bool own_mpi = argc > 1;
    gol_team *team = NULL;
    if (own_mpi) {
        int thread_support = 0;
        MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &thread_support);
        MUST(gol_team_from_mpi(MPI_COMM_WORLD, &team, &error));
    } else {
        gol_team_prepare(argv);
        MUST(gol_team_launch(&team, &error));
    }
    is_root = gol_team_rank(team) == 0;
    use_rules();
    use_facts();
    use_team(team);
    use_games(team);
    gol_team_free(team);
    if (own_mpi) {
        MPI_Finalize();
    }
    return EXIT_SUCCESS;
}
