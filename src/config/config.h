/* A game's settings as a whole. They are gathered from defaults, files and options, and then settled; a game has only
 * settled ones. */
#ifndef GOL_CONFIG_CONFIG_H
#define GOL_CONFIG_CONFIG_H

#include "config/setting.h"
#include "rule/rule_text.h"

enum { CONFIG_WORDS = 13 };

/* Conway's game without a size. Post: nothing is given. */
gol_config config_default(void);

/* Changes the rule, but not its parameters that were given. Post: nothing more counts as given. */
void config_use_rule(gol_config *config, rule_id rule);

/* Gives the size and the edges of a rule's suffix, if it has any. */
void config_give_grid(gol_config *config, const rule_suffix *grid);

/* Lays one configuration over another. Post: *config has every setting that was given in `overrides`. */
void config_override(gol_config *config, const gol_config *overrides);

/* Finds a setting that was given, but that the rule lacks. Post: that setting, or SETTINGS. */
setting_id config_foreign_setting(const gol_config *config);

/* Makes it a game's. Post: settings without effect are 0, viruses have turned the cycle check off, none is given. */
void config_settle(gol_config *config);

/* Undoes that, if it was done: what had no effect has its default, and the rest is given where it matters. */
gol_config config_reopened(const gol_config *config);

/* Between a settled configuration and the words that a checkpoint has. Post: false if the words are no game. */
void config_to_words(const gol_config *config, uint64_t words[CONFIG_WORDS]);
bool config_from_words(const uint64_t words[CONFIG_WORDS], gol_config *config);

#endif
