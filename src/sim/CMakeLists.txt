pkg_check_modules(XXHASH REQUIRED libxxhash>=0.8.0) # only its header is used; before 0.8.0, XXH3 gave other values
target_include_directories(gol_engine SYSTEM PUBLIC ${XXHASH_INCLUDE_DIRS})

target_sources(gol_engine PRIVATE
  cells.c
  census.c
  checkpoint.c
  checkpoint_rows.c
  cycles.c
  game.c
  history.c
  info.c
  pass.c
  picture.c
  picture_save.c
  plan.c
  play.c
  restore.c
  save.c
  stripe_rows.c
  team_file.c
  timeline.c
  transfer.c
  viruses.c
)
set_source_files_properties(info.c TARGET_DIRECTORY gol_engine PROPERTIES
  COMPILE_DEFINITIONS GOL_VERSION_TEXT="${PROJECT_VERSION}")
