target_sources(gol_engine PRIVATE
  cgroup.c
  clock.c
  contract.c
  destination.c
  draft.c
  error.c
  file_lock.c
  machine.c
  memory.c
  output_file.c
  system_file.c
  rule.c
  utf8.c
)
