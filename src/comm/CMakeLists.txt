target_sources(gol_engine PRIVATE
  cpus.c
  launcher.c
  process.c
  slurm.c
  team.c
)

if(GOL_WITH_MPI)
  target_sources(gol_engine PRIVATE mpi_exchange.c mpi_messages.c mpi_team.c)
  target_link_libraries(gol_engine PUBLIC MPI::MPI_C)
else()
  target_sources(gol_engine PRIVATE no_mpi.c)
endif()
