#include "sim/census/borrow.h"

#include "base/error.h"
#include "base/region.h"

static const char PURPOSE[] = "the rows around a stripe";

/* A rank lends rows to the one that lies `distance` stripes further down; up, if that is negative. */
typedef struct loan {
    int lender, borrower;
    gol_region rows;   /* may be empty */
    bool is_in_margin; /* if not, neither is any at a greater distance */
} loan;

static loan loan_of(const gol_game *game, int64_t margin, int lender, int distance) {
    const int64_t *const first = game->split.first_row;
    const int64_t grid_rows = game->spec.grid_rows;
    const int borrower = (int)modulo(lender + distance, game->split.stripes);
    /* On a torus the two margins may meet; the upper one then has the rows. */
    const int64_t others = grid_rows - (first[borrower + 1] - first[borrower]);
    const int64_t wanted = distance < 0 && game->spec.wrap ? min64(margin, others - margin) : margin;
    const int64_t between =
        modulo(distance > 0 ? first[borrower] - first[lender + 1] : first[lender] - first[borrower + 1], grid_rows);
    const bool is_in_margin = between < margin && (game->spec.wrap || borrower == lender + distance);
    const int64_t count = is_in_margin ? min64(wanted - between, first[lender + 1] - first[lender]) : 0;
    const gol_region rows = {distance > 0 ? first[lender + 1] - count : first[lender], 0, count, game->spec.cols};
    return (loan){lender, borrower, count > 0 ? rows : (gol_region){0}, is_in_margin};
}

typedef struct borrowing {
    stripe *into;
    int64_t first_row;
} borrowing;

static gol_status keep_tier(void *context, int share, tier cells, gol_error *error) {
    (void)share;
    const borrowing *const to = context;
    for (int64_t at = 0; at < cells.count; at++) {
        const gol_patch *const patch = &cells.patches[at];
        if (!stripe_write(to->into, 0, SLOT_LIVE, region_moved(patch->region, to->first_row, 0), patch->words)) {
            return FAIL_NO_MEMORY(error, PURPOSE);
        }
    }
    return GOL_OK;
}

/* Does this rank's side of a loan. Post: `status`, unless that is GOL_OK and this fails. */
static gol_status take_part(const gol_game *game, const loan *deal, stripe *into, gol_status status, gol_error *error) {
    if (region_is_empty(deal->rows)) {
        return status;
    }
    if (deal->borrower == gol_team_rank(game->team)) {
        return tiers_receive(game->team, deal->lender, keep_tier, &(borrowing){into, deal->rows.row}, status, error);
    }
    const gol_status sent =
        tiers_send((tier_source){game->stripe, SLOT_LIVE, deal->rows}, game->team, deal->borrower, error);
    return sent != GOL_OK ? sent : status;
}

/* Sending waits for the borrower, so all ranks keep to one order of the loans: about every other lender goes first. */
static bool comes_before(const loan *a, const loan *b, int distance) {
    const int turn_a = a->lender / distance % 2;
    const int turn_b = b->lender / distance % 2;
    return turn_a != turn_b ? turn_a < turn_b : a->lender < b->lender;
}

static gol_status exchange(const gol_game *game, int64_t margin, stripe *into, gol_status status, gol_error *error) {
    const int rank = gol_team_rank(game->team);
    for (int direction = 1; direction >= -1; direction -= 2) {
        for (int distance = 1; distance < game->split.stripes; distance++) {
            const int step = direction * distance;
            const loan out = loan_of(game, margin, rank, step);
            const loan in = loan_of(game, margin, (int)modulo(rank - step, game->split.stripes), step);
            if (!out.is_in_margin && !in.is_in_margin) {
                break;
            }
            const bool lends_first = comes_before(&out, &in, distance);
            status = take_part(game, lends_first ? &out : &in, into, status, error);
            status = take_part(game, lends_first ? &in : &out, into, status, error);
        }
    }
    return status;
}

gol_status borrow_rows(const gol_game *game, int64_t margin, stripe **borrowed, gol_error *error) {
    *borrowed = NULL;
    gol_status status = GOL_OK;
    if (game->stripe != NULL && game->split.stripes > 1) {
        /* It is nearly empty, and only tiles take no memory for that. */
        stripe_spec spec =
            stripe_spec_in_width(&game->spec, game->spec.width < WIDEST_TILES ? game->spec.width : WIDEST_TILES);
        spec.first_row = 0;
        spec.rows = spec.grid_rows;
        spec.is_dense = spec.wrap = false;
        spec.slots = spec.threads = 1;
        *borrowed = stripe_create(&spec);
        status = exchange(game, margin, *borrowed, *borrowed != NULL ? GOL_OK : FAIL_NO_MEMORY(error, PURPOSE), error);
    }
    return gol_team_agree(game->team, status, error);
}
