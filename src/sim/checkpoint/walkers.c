#include "sim/checkpoint/walkers.h"

#include "base/error.h"
#include "base/memory.h"

enum { WORD_SIZE = sizeof(uint64_t), PIECE_WALKERS = PIECE_SIZE / WORD_SIZE };

gol_status walkers_to_file(const gol_game *game, slot_id slot, const checkpoint_file *file, const section *part,
                           uint64_t *sum, gol_status status, gol_error *error) {
    const walker_share share = swarm_share(&game->swarm, PIECE_WALKERS);
    const size_t count = game->swarm.is_spread || game_is_root(game) ? (size_t)(share.end - share.first) : 0;
    uint64_t *const words = count > 0 && status == GOL_OK ? memory_resize(NULL, count, WORD_SIZE) : NULL;
    swarm_collect(&game->swarm, slot, PIECE_WALKERS, words);
    if (words == NULL) {
        return count > 0 && status == GOL_OK ? FAIL_NO_MEMORY(error, "the checkpoint's viruses") : status;
    }
    swap_words(words, count);
    status = section_write(file, part, (uint64_t)share.first * WORD_SIZE, words, count * WORD_SIZE, sum, error);
    memory_free(words);
    return status;
}

gol_status walkers_from_file(gol_game *game, slot_id slot, const checkpoint_file *file, const section *part,
                             gol_error *error) {
    enum { CHECKSUM, OFF_THE_GRID, TOTALS };
    uint64_t totals[TOTALS] = {0};
    walker_share share = swarm_share(&game->swarm, PIECE_WALKERS);
    const size_t count = (size_t)(share.end - share.first);
    share.words = memory_zeroed(count, WORD_SIZE);
    gol_status status = share.words != NULL ? GOL_OK : FAIL_NO_MEMORY(error, "the checkpoint's viruses");
    if (status == GOL_OK && count > 0) {
        status = section_read(file, part, (uint64_t)share.first * WORD_SIZE, share.words, count * WORD_SIZE,
                              &totals[CHECKSUM], error);
        swap_words(share.words, count);
        for (const uint64_t *word = share.words; word < share.words + count; word++) {
            totals[OFF_THE_GRID] +=
                (int64_t)(*word & UINT32_MAX) >= game->config.rows || (int64_t)(*word >> 32) >= game->config.cols;
        }
    }
    comm_sum(game->swarm.is_spread ? game->team : NULL, totals, TOTALS);
    status = gol_team_agree(game->team, status, error);
    status = status == GOL_OK ? section_verify(file, part, totals[CHECKSUM], error) : status;
    status = status == GOL_OK && totals[OFF_THE_GRID] > 0 ? section_refuse(file, part->kind, error) : status;
    if (gol_team_agree(game->team, status, error) == GOL_OK) {
        status =
            game_agree_on_memory(game, swarm_scatter(&game->swarm, slot, share), "the checkpoint's viruses", error);
    } else {
        status = error->status;
    }
    memory_free(share.words);
    return status;
}
