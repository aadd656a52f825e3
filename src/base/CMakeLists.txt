target_sources(gol_engine PRIVATE
  clock.c
  contract.c
  error.c
  memory.c
  rule.c
)
