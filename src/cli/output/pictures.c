/* --image and --animate. */
#include "base/error.h"
#include "base/memory.h"
#include "cli/output/output.h"

#include <gol/picture.h>

static const gol_region *region_of(const run_job *job) {
    return option_given(job, OPTION_REGION) ? &job->region : NULL;
}

typedef struct image_state {
    void *room; /* set aside until the image is drawn */
} image_state;

/* It comes before the game, whose check of its own memory then allows for it. */
static gol_status set_room_aside(output *self, game_play *play, gol_error *error) {
    image_state *const image = self->state;
    const gol_region *const region = region_of(play->job);
    const uint64_t bytes = region != NULL ? gol_image_memory(region->rows, region->cols)
                                          : gol_image_memory(play->entry->config.rows, play->entry->config.cols);
    image->room = memory_resize(NULL, bytes, 1);
    char text[SIZE_TEXT_SIZE];
    if (image->room == NULL) {
        error_set(error, GOL_NO_MEMORY,
                  "--image needs %s of memory, which this process cannot have; draw a smaller --region",
                  size_text(bytes, text));
    }
    return gol_team_agree(play->team, image->room != NULL ? GOL_OK : GOL_NO_MEMORY, error);
}

static void mention_room(output *self, game_play *play, gol_error *error) {
    if (error->status == GOL_NO_MEMORY && play->game == NULL && ((image_state *)self->state)->room != NULL) {
        error_set(error, GOL_NO_MEMORY, "%s; without --image there is more room", error->message);
    }
}

static void give_room_back(output *self, game_play *play) {
    (void)play;
    image_state *const image = self->state;
    memory_free(image->room);
    image->room = NULL;
}

static gol_status draw_image(output *self, game_play *play, gol_error *error) {
    char path[PATH_SIZE];
    give_room_back(self, play);
    return gol_game_save_image(play->game, output_path(self, play, path), region_of(play->job), error);
}

const output_kind image_output = {
    .option = OPTION_IMAGE,
    .state_size = sizeof(image_state),
    .is_worth_playing_for = true,
    .check_path = gol_image_check,
    .prepare = set_room_aside,
    .finish = draw_image,
    .failed = mention_room,
    .release = give_room_back,
};

typedef struct animation_state {
    gol_animation *file;
} animation_state;

static gol_status add_frame(output *self, game_play *play, gol_error *error) {
    (void)play;
    return gol_animation_add_frame(((animation_state *)self->state)->file, error);
}

static gol_status begin_animation(output *self, game_play *play, gol_error *error) {
    animation_state *const animation = self->state;
    char path[PATH_SIZE];
    const gol_status status =
        gol_animation_open(play->game, output_path(self, play, path), region_of(play->job), &animation->file, error);
    return status == GOL_OK ? add_frame(self, play, error) : status;
}

static int64_t next_frame(const output *self, const game_play *play) {
    (void)self;
    const int64_t ahead = play->job->every - play->reached % play->job->every;
    return ahead <= play->job->generations - play->reached ? play->reached + ahead : NEVER;
}

static gol_status commit_animation(output *self, game_play *play, gol_error *error) {
    (void)play;
    animation_state *const animation = self->state;
    gol_animation *const file = animation->file;
    animation->file = NULL;
    return gol_animation_commit(file, error);
}

static void discard_animation(output *self, game_play *play) {
    (void)play;
    animation_state *const animation = self->state;
    gol_animation_discard(animation->file);
    animation->file = NULL;
}

const output_kind animation_output = {
    .option = OPTION_ANIMATE,
    .state_size = sizeof(animation_state),
    .is_worth_playing_for = true,
    .check_path = gol_animation_check,
    .begin = begin_animation,
    .next = next_frame,
    .visit = add_frame,
    .finish = commit_animation,
    .release = discard_animation,
};
