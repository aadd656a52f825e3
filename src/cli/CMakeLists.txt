# All of the program but main, so that tests can link it.
add_library(gol_cli STATIC
  about.c
  batch.c
  checkpointing.c
  console.c
  dealer.c
  descriptor.c
  dry_run.c
  option_checks.c
  option_table.c
  options.c
  output_checks.c
  paths.c
  pictures.c
  play.c
  progress.c
  recall.c
  record.c
  report.c
  resume_command.c
  run.c
  schedule.c
  signals.c
  spool.c
  stats.c
  stats_file.c
  supply.c
  terminal.c
  terminal_screen.c
  text.c
  timing.c
  values.c
  watch.c
  watch_frame.c
  watch_grid.c
  watch_view.c
)
target_link_libraries(gol_cli PUBLIC gol_engine)
set_source_files_properties(about.c PROPERTIES COMPILE_DEFINITIONS GOL_BUILD_TYPE="$<CONFIG>")

add_executable(gol main.c)
target_link_libraries(gol PRIVATE gol_cli)
