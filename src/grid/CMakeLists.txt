target_sources(gol_engine PRIVATE
  activity.c
  edges.c
  halo.c
  layout.c
  marks.c
  pocket.c
  pool.c
  stripe.c
  tiled.c
  tiled_pass.c
  tiled_rows.c
  worker.c
)
